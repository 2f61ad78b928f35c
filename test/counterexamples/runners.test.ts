import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { keptFile } from '../../scripts/record-check-output/sample';
import { PROPERTY_SAMPLES } from '../../scripts/record-check-output/samples';
import { REPOSITORY } from '../../scripts/tool-cache';
import { planKeeping } from '../../src/counterexamples/plan-keeping';
import { judgeTests } from '../../src/guards/keep-tests/judge-tests';
import { recorded, replay } from '../checks/output/replay';
import { turnOf } from '../guards/judging';
import { Scratch } from '../support/scratch';
import { proveKept } from './proof';

const RUNS = PROPERTY_SAMPLES.flatMap((sample) =>
  Object.entries(sample.runs).map(([name, run]) => ({ ...sample, name, run })),
);

describe('the counterexamples in the recorded output of', () => {
  for (const { name, run, files } of RUNS) {
    it(`${name} (${run}) are kept as that runner has proven them`, async () => {
      const { findings } = await replay(name);
      const { plan, outcomes } = await planKeeping(recorded(name).scratch.project, findings);
      const { path: file = '', after = '' } = plan.edits[0] ?? {};

      assert.equal(after, readFileSync(keptFile(name), 'utf8'));
      assert.equal(new Set(outcomes.map(({ test, input }) => test + input)).size, outcomes.length);
      assert.ok(outcomes.length >= findings.length, 'A failed property was passed over.');
      assert.deepEqual(
        outcomes.filter(({ reason }) => reason).map(({ test }) => /has.no.way.back$/.test(test)),
        [true],
      );
      assert.deepEqual(await judgeTests(turnOf(files, { [file]: after })), []);
    });
  }

  it('fast-check give a finding that is the same whatever the seed', async () => {
    const reseeded = (output: string) =>
      output.replace(/seed(: |=)1/g, 'seed$1-77').replace(/(after|Shrunk) \d+/g, '$1 99');
    const { findings } = await replay('property-vitest');
    assert.deepEqual((await replay('property-vitest', { edit: reseeded })).findings, findings);
    assert.ok(
      findings.some(({ message }) =>
        message.startsWith('shorthand > takes a list: Property failed for [3,""]: expected false'),
      ),
    );
  });
});

describe('a kept counterexample', () => {
  for (const { name, run, files, repair } of RUNS.filter((each) => /^property-(?:node-tap|mocha)$/.test(each.name))) {
    it(`fails before the repair and passes after it, run for real as ${name}`, async function () {
      this.timeout(120_000);
      const scratch = Scratch.repository({ ...files, '.gitignore': 'node_modules\n' });
      symlinkSync(path.join(REPOSITORY, 'node_modules'), scratch.path('node_modules'));
      const { outcomes } = await proveKept(scratch, `PATH="node_modules/.bin:$PATH" ${run}`, repair);
      assert.equal(outcomes.filter(({ state }) => state === 'kept').length, 9);
    });
  }
});
