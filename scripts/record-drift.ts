// Measures a sample with the real StrykerJS, and keeps its report for test/drift/tools.test.ts.
// Usage: npx tsx scripts/record-drift.ts
import assert from 'node:assert/strict';
import path from 'node:path';
import { replaceFile } from '../src/project/replace-file';
import { quoteForSh } from '../src/shell/quote';
import { programsOf, take } from '../test/drift/measuring';
import { MUTATION_REPORT, MUTATION_SAMPLE } from '../test/drift/mutation-sample';
import { mochaHooks as isolation } from '../test/support/isolation';
import { Scratch } from '../test/support/scratch';

const stryker = path.join(await programsOf('@stryker-mutator/core', '9.0.1'), 'stryker');

isolation.beforeAll();
try {
  // Misslog deletes the report once it has read it. It lies beside the config, which is the second argument.
  const keeping = `#!/bin/sh\n${quoteForSh(stryker)} "$@"\ncp "$(dirname "$2")/mutation.json" "$HOME"\n`;
  const scratch = Scratch.repository({ ...MUTATION_SAMPLE, '.gitignore': 'node_modules\n' });
  scratch.write({ 'node_modules/.bin/stryker': keeping }, 0o755);
  const { value, reason, output } = await take(scratch, 'mutation-score');
  assert.notEqual(value, null, `${reason}\n${output}`);
  assert.equal(scratch.git('status', '--porcelain'), '');
  // The other fields hold this machine's paths.
  const { schemaVersion, thresholds, files } = JSON.parse(scratch.read('~/mutation.json')) as Record<string, unknown>;
  await replaceFile(MUTATION_REPORT, `${JSON.stringify({ schemaVersion, thresholds, files }, null, 2)}\n`);
  console.log(`The score is ${value}.`);
} finally {
  isolation.afterAll();
}
