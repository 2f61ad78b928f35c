// The hook and the command start afresh on every call, so each loads only the chunks that the call needs.
import path from 'node:path';
import { type Plugin, transform } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle-options';
import { build } from './notices';

/** File texts by name, in the form that src/project/code-cache.ts runs. */
export async function bundleInChunks(name: string): Promise<Record<string, string>> {
  const entry = path.resolve(`src/${name}.ts`);
  // esbuild splits only ES modules, and only a script can run from a code cache.
  const { outputFiles } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints: [entry],
    format: 'esm',
    splitting: true,
    chunkNames: `${name}-[hash]`,
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    plugins: [oneStartingChunk(entry), onePathModule],
    minify: true,
    write: false,
  });
  // Nor can such a script use `import()`.
  const [supported, target] = [{ 'dynamic-import': false }, BUNDLE_OPTIONS.target];
  const chunks = outputFiles.map(async (file) => {
    const { code } = await transform(file.text, { format: 'cjs', minify: true, supported, target });
    // esbuild leaves regular expressions as they were written.
    const ascii = code.replace(/[^\0-\x7F]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return [path.basename(file.path), `(function(module,require,__dirname){${ascii}})`] as const;
  });
  return Object.fromEntries(await Promise.all(chunks));
}

/** Code is grouped by who imports it. If each late module imports the entry too, all that the entry needs is one group. */
function oneStartingChunk(entry: string): Plugin {
  return {
    name: 'one-starting-chunk',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ kind, path: late, resolveDir }) =>
        kind === 'dynamic-import' ? { path: path.resolve(resolveDir, late), namespace: 'late' } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: 'late' }, ({ path: late }) => ({
        contents: `import ${JSON.stringify(entry)}; export * from ${JSON.stringify(late)};`,
        resolveDir: path.dirname(entry),
      }));
    },
  };
}

/** Each default import of a module of Node's would copy all its exports, and nearly every file imports this one. */
const onePathModule: Plugin = {
  name: 'one-path-module',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:path$/ }, ({ namespace, importer }) =>
      namespace === 'file' && !importer.includes('node_modules') ? { path: 'path', namespace: 'shared' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'shared' }, () => ({
      contents: "import path from 'node:path'; export default path; export const { posix } = path;",
    }));
  },
};
