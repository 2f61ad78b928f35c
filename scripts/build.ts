import { mkdir, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { configJsonSchema } from '../src/config/schema';
import { BUNDLE_OPTIONS } from './bundle-options';

const bundle = (entry: string, outfile: string, banner = '') =>
  build({ ...BUNDLE_OPTIONS, entryPoints: [entry], outfile, minify: true, banner: { js: banner } });

await mkdir('dist', { recursive: true });
await Promise.all([
  bundle('src/extension.ts', 'dist/extension.cjs'),
  bundle('src/cli.ts', 'dist/cli.js', '#!/usr/bin/env node'),
  bundle('src/hook.ts', 'dist/hook.cjs'),
  bundle('src/hook-loader.ts', 'dist/hook-loader.cjs'),
  // The sources are modules and the bundles are not, which Node has to be told for cli.js.
  writeFile('dist/package.json', '{ "type": "commonjs" }\n'),
  writeFile('dist/config.schema.json', `${JSON.stringify(configJsonSchema(), null, 2)}\n`),
]);
