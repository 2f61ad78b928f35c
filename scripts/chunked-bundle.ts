// Each entry point loads only the chunks that it needs, when it needs them.
import path from 'node:path';
import { type OutputFile, type Plugin, transform } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle-options';
import { build } from './notices';

/** File texts by name, in the form that src/project/code-cache.ts runs. */
export async function bundleInChunks(name: string): Promise<Record<string, string>> {
  const entry = path.resolve(`src/${name}.ts`);
  const files = await split([entry], `${name}-[hash]`, [oneStartingChunk(entry)]);
  return Object.fromEntries(await Promise.all(files.map((file) => asScript(file.path, file.text))));
}

/** The chunks of several entry points as one file, in the form that src/project/pack.ts runs. */
export async function bundleInPack(...names: string[]): Promise<string> {
  const entries = names.map((name) => `src/${name}.ts`);
  const chunks = await Promise.all(
    (await split(entries, '[hash]')).map((file) =>
      asScript(file.path, file.text.replace(/\bimport(?=\("\.\/)/g, 'require.later')),
    ),
  );
  const lengths = chunks.map(([name, script]) => [`./${name}`, script.length]);
  return [JSON.stringify(lengths), ...chunks.map(([, script]) => script)].join('\n');
}

/** esbuild splits only ES modules. */
async function split(entryPoints: string[], chunkNames: string, plugins: Plugin[] = []): Promise<OutputFile[]> {
  const { outputFiles } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints,
    format: 'esm',
    splitting: true,
    chunkNames,
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    plugins: [...plugins, onePathModule],
    minify: true,
    write: false,
  });
  return outputFiles;
}

/** Only a script can run from a code cache or a pack, and such a script cannot use `import()`. */
async function asScript(file: string, text: string): Promise<[name: string, script: string]> {
  const [supported, target] = [{ 'dynamic-import': false }, BUNDLE_OPTIONS.target];
  const { code } = await transform(text, { format: 'cjs', minify: true, supported, target });
  // esbuild leaves regular expressions as they were written.
  const ascii = code.replace(/[^\0-\x7F]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return [path.basename(file), `(function(module,require,__dirname){${ascii}})`];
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
