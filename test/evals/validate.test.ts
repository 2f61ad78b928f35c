import assert from 'node:assert/strict';
import { copyExample } from '../../scripts/example';
import { readTasks } from '../../src/evals/tasks/read-tasks';
import { validateTasks } from '../../src/evals/validate';
import { putOnPath } from '../support/on-path';
import { type Files, Scratch } from '../support/scratch';

const patchTo = (value: string, from = '1') => `--- a/value\n+++ b/value\n@@ -1 +1 @@\n-${from}\n+${value}\n`;
const IS_TWO = 'graders:\n- run: grep -q 2 value';

type Case = [name: string, matter: string, patches: Files, state: string, reason: RegExp];

const SOLVED = { 'solution.patch': patchTo('2') };
const CASES: Case[] = [
  ['good', IS_TWO, SOLVED, 'proven', /^It fails untouched, and passes with its sample answer\.$/],
  ['too-easy', 'graders:\n- run: true', SOLVED, 'not ok', /^It passes untouched/],
  ['too-hard', IS_TWO, { 'solution.patch': patchTo('3') }, 'not ok', /fails with its sample answer. "run: grep/],
  ['no-answer', IS_TWO, {}, 'unproven', /^It fails untouched\. .*not shown .*no solution\.patch/],
  ['judged', 'graders:\n- model: Is it?\n- person: Is it?', SOLVED, 'unproven', /^Nothing was shown.* 2 graders/],
  ['partly', 'graders:\n- unchanged: db\n- person: Is it?', SOLVED, 'unproven', /not shown to fail.*leaves out 1/],
  ['no-tool', 'graders:\n- run: no-such-tool', {}, 'not ok', /could not be graded.*did not start/],
  ['stale', IS_TWO, { 'hidden.patch': patchTo('2', '7') }, 'not ok', /hidden\.patch does not apply/],
  ['lost', `base: 1234567\n${IS_TWO}`, SOLVED, 'not ok', /no commit "1234567"/],
  ['older', `base: HEAD^\n${IS_TWO}`, { 'solution.patch': patchTo('2', '0') }, 'proven', /^It fails untouched/],
  ['broken', 'graders: []', {}, 'not ok', /^\.misslog\/evals\/broken\/task\.md:2: "graders"/],
];

describe('validating tasks', () => {
  let scratch: Scratch;
  before(() => {
    scratch = Scratch.repository({ value: '0\n' }).write({ value: '1\n' }).commit();
    for (const [name, matter, patches] of CASES) {
      const files = Object.entries({ 'task.md': `---\n${matter}\n---\nMake it 2.\n`, ...patches });
      scratch.write(Object.fromEntries(files.map(([file, text]) => [`.misslog/evals/${name}/${file}`, text])));
    }
  });

  for (const [name, , , state, reason] of CASES) {
    it(`finds the task "${name}" ${state}`, async () => {
      const [result = assert.fail()] = await validateTasks(scratch.project, readTasks(scratch.project, [name]));
      assert.match(result.reason, reason);
      assert.equal(result.proven ? 'proven' : result.ok ? 'unproven' : 'not ok', state);
    });
  }

  it('starts from the working tree as a run does, leaves it alone, and exits 1 for a task that is not ok', async () => {
    const before = scratch.write({ value: '2\n' }).git('status', '--porcelain');
    const { exitCode, stdout } = await scratch.misslog('eval', 'validate', 'no-answer');
    assert.match(stdout, /^not ok {2}no-answer {2}It passes untouched.*starts from the working tree/);
    assert.deepEqual([exitCode, scratch.git('status', '--porcelain')], [1, before]);
  });

  it('refuses a name that no task has', () => {
    assert.throws(() => readTasks(scratch.project, ['god']), /has no task "god"\. It has broken, good, /);
  });
});

describe("the example's tasks", () => {
  it('fail on their hidden tests untouched, and pass with their sample answers', async function () {
    this.timeout(300_000);
    const scratch = Scratch.folder();
    await copyExample(scratch.root, scratch.env);
    // Optimising the example's WebAssembly would take a third of the time of its short tests.
    scratch.write({ '~/quick-node': `#!/bin/sh\nexec '${process.execPath}' --liftoff-only "$@"\n` }, 0o755);
    putOnPath(scratch, { node: scratch.path('~/quick-node') });
    const read = readTasks(scratch.project);
    const tasks = await validateTasks(scratch.project, read);
    assert.deepEqual(read.problems, []);
    assert.deepEqual(
      tasks.map(({ name, proven, untouched }) => [
        name,
        proven,
        /test\/[\w-]+/.exec(untouched?.[0]?.detail ?? '')?.[0],
      ]),
      [
        ['cancel-a-booking', true, 'test/cancel'],
        ['filter-by-date', true, 'test/by-date'],
        ['mend-a-slow-property-test', true, 'test/busy-minutes'],
      ],
    );
  });
});
