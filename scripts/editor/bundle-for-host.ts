import path from 'node:path';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../bundle-options';
import { REPOSITORY } from '../tool-cache';

/** Builds a file so that the extension host can run it, and gives the bundle's path. */
export async function bundleForHost(source: string): Promise<string> {
  const outfile = path.join(REPOSITORY, 'out', source.replace(/\.ts$/, '.cjs'));
  await build({
    ...BUNDLE_OPTIONS,
    entryPoints: [path.join(REPOSITORY, source)],
    outfile,
    external: ['vscode', 'mocha'],
    define: { 'import.meta.dirname': JSON.stringify(path.join(REPOSITORY, 'scripts')) },
  });
  return outfile;
}
