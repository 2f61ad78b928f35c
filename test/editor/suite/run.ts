// The editor calls this inside its extension host.
import * as vscode from 'vscode';

const SUITES = [
  'models',
  'views',
  'misses',
  'planting',
  'checks',
  'consent',
  'guards',
  'set-up',
  'skills',
  'counterexamples',
  'impact',
  'effective',
  'sessions',
  'mcp',
  'review',
  'evals',
  'loops',
  'drift',
  'text',
  'states',
  'memories',
];

export async function run(): Promise<void> {
  // Mocha is an ES module, and this file is bundled as CommonJS.
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ timeout: 60_000, slow: 10_000, color: false, failZero: true, forbidPending: true });
  // The suites are in this bundle, so that the code they share is built and loaded once. They need `describe` and `it`.
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  for (const name of vscode.workspace.isTrusted ? SUITES : ['untrusted']) await import(`./${name}.suite.ts`);
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed in the editor.`);
}
