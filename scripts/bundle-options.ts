import type { BuildOptions } from 'esbuild';

export const BUNDLE_OPTIONS = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  alias: { 'when-exit': './scripts/when-exit.ts' },
  // jsonc-parser's default entry cannot be bundled.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
} satisfies BuildOptions;
