import type { BuildOptions } from 'esbuild';

export const BUNDLE_OPTIONS = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  // jsonc-parser's default entry cannot be bundled.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
} satisfies BuildOptions;
