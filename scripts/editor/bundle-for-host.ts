import path from 'node:path';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../bundle-options';
import { REPOSITORY } from '../tool-cache';

/** Builds the files that a glob names so that the extension host can run them, and gives their folder. */
export async function bundleForHost(sources: string, name: string): Promise<string> {
  const outdir = path.join(REPOSITORY, 'out', name);
  await build({
    ...BUNDLE_OPTIONS,
    entryPoints: [path.join(REPOSITORY, sources)],
    outdir,
    outExtension: { '.js': '.cjs' },
    external: ['vscode', 'mocha'],
    define: { 'import.meta.dirname': JSON.stringify(path.join(REPOSITORY, 'scripts')) },
  });
  return outdir;
}
