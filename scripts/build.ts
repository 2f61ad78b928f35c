import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import type { StdinOptions } from 'esbuild';
import { configJsonSchema } from '../src/config/schema';
import { flowJsonSchema, loopJsonSchema } from '../src/flows/definitions/json-schemas';
import { replaceFile } from '../src/project/replace-file';
import { draftJsonSchema } from '../src/proposals/draft';
import { SHARED_BUNDLE } from '../src/setup/run-scripts';
import { BUNDLE_OPTIONS } from './bundle-options';
import { bundleInChunks, bundleInPack } from './chunked-bundle';
import { build, NOTICES, notices } from './notices';

async function bundle(source: string | StdinOptions): Promise<string> {
  const entry = typeof source === 'string' ? { entryPoints: [`src/${source}.ts`] } : { stdin: source };
  const { outputFiles } = await build({ ...BUNDLE_OPTIONS, ...entry, minify: true, write: false });
  return outputFiles.map(({ text }) => text).join('');
}

/** Entries that share most of their code are shipped as one pack, and each as a few lines that run it. */
async function bundleTogether(...names: string[]): Promise<Record<string, string>> {
  const files: Record<string, string> = { [SHARED_BUNDLE]: await bundleInPack(...names) };
  for (const name of names) {
    const contents = `module.exports = require('./project/pack').runPacked(__dirname + '/${SHARED_BUNDLE}', './${name}.cjs', require);`;
    files[`${name}.cjs`] = await bundle({ contents, resolveDir: 'src' });
  }
  return files;
}

/** The script and the style sheet of the report's page. */
async function bundlePage(): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    entryPoints: { 'report-page': 'src/report/page/main.ts' },
    bundle: true,
    minify: true,
    outdir: 'dist',
    write: false,
  });
  return Object.fromEntries(outputFiles.map((file) => [path.basename(file.path), file.text]));
}

const files: Record<string, string | Buffer> = {
  ...(await bundleInChunks('hook')),
  ...(await bundleInChunks('cli')),
  ...(await bundlePage()),
  'hook-loader.cjs': await bundle('hook-loader'),
  'cli.js': `#!/usr/bin/env node\n${await bundle('cli-loader')}`,
  'indexer.cjs': await bundle('indexer'),
  ...(await bundleTogether('extension', 'mcp-server')),
  // sql.js looks for it beside the bundle.
  'sql-wasm.wasm': await readFile('node_modules/sql.js/dist/sql-wasm.wasm'),
  // The sources are modules and the bundles are not, which Node has to be told for cli.js.
  'package.json': '{ "type": "commonjs" }\n',
  'draft.schema.json': `${JSON.stringify({ ...draftJsonSchema(), allowComments: true }, null, 2)}\n`,
  'loop.schema.json': `${JSON.stringify(loopJsonSchema())}\n`,
  'flow.schema.json': `${JSON.stringify(flowJsonSchema())}\n`,
  'config.schema.json': `${JSON.stringify(configJsonSchema(), null, 2)}\n`,
  // After every bundle.
  [NOTICES]: notices(),
};

await mkdir('dist', { recursive: true });
for (const [name, content] of Object.entries(files)) {
  await replaceFile(`dist/${name}`, content, { fsync: false, mode: name === 'cli.js' ? 0o755 : 0o644 });
}
for (const name of await readdir('dist')) if (!(name in files)) await rm(`dist/${name}`, { force: true });
