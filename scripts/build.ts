import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { build } from 'esbuild';
import { configJsonSchema } from '../src/config/schema';
import { draftJsonSchema } from '../src/proposals/draft';
import { BUNDLE_OPTIONS } from './bundle-options';
import { bundleInChunks } from './chunked-bundle';

async function bundle(name: string): Promise<string> {
  const { outputFiles } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints: [`src/${name}.ts`],
    minify: true,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

const files: Record<string, string | Buffer> = {
  ...(await bundleInChunks('hook')),
  ...(await bundleInChunks('cli')),
  'hook-loader.cjs': await bundle('hook-loader'),
  'cli.js': `#!/usr/bin/env node\n${await bundle('cli-loader')}`,
  'indexer.cjs': await bundle('indexer'),
  'mcp-server.cjs': await bundle('mcp-server'),
  'extension.cjs': await bundle('extension'),
  // sql.js looks for it beside the bundle.
  'sql-wasm.wasm': await readFile('node_modules/sql.js/dist/sql-wasm.wasm'),
  // The sources are modules and the bundles are not, which Node has to be told for cli.js.
  'package.json': '{ "type": "commonjs" }\n',
  'draft.schema.json': `${JSON.stringify({ ...draftJsonSchema(), allowComments: true }, null, 2)}\n`,
  'config.schema.json': `${JSON.stringify(configJsonSchema(), null, 2)}\n`,
};

await mkdir('dist', { recursive: true });
for (const [name, content] of Object.entries(files)) {
  await writeFile(`dist/${name}`, content, { fsync: false, mode: name === 'cli.js' ? 0o755 : 0o644 });
}
for (const name of await readdir('dist')) if (!(name in files)) await rm(`dist/${name}`, { force: true });
