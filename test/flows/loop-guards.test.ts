import assert from 'node:assert/strict';
import { testCountsIn } from '../../src/flows/loops/test-counts';
import type { Run } from '../../src/flows/runs/run';
import { pauseFile } from '../../src/project/project';
import { GOOD_VALUE, loopRepository, runFix } from '../support/loops';
import type { Files } from '../support/scratch';

const OPENING =
  "const { test } = require('node:test');\nconst assert = require('node:assert');\ntest('is sane', () => assert.ok(process.pid));\n";
const FAILING = "test('adds', () => { assert.equal(require('../add').add(1, 2), 3); });\n";
const PROJECT = {
  'add.js': 'exports.add = (a, b) => a - b;\n',
  'test/add.test.js': OPENING + FAILING,
  'test/plain.js': "require('node:assert').ok(process.pid);\n",
  'test/smoke.sh': 'test -f add.js\n',
  'check.sh': 'test -f add.js\n',
  'package.json': { scripts: { build: 'sh check.sh && test -f value' } },
  'harness.config.json': { limit: 60 },
  'db/seed.sql': 'one\n',
};
const CONFIG = {
  checks: { types: { run: 'tsc' } },
  guards: {
    tests: { kind: 'keep-tests', mode: 'off' },
    seed: { kind: 'paths', paths: ['db/**'] },
    loud: { kind: 'content', match: 'console', mode: 'warn' },
  },
};
const MEND = 'echo good > value';

const blockers = ({ state, visits }: Run) => [state, ...(visits[0]?.rounds.at(-1)?.blockedBy ?? [])];

function repository(run = GOOD_VALUE.run, files: Files = {}) {
  // The package's script is named, so that it counts as a check, and not started, which would be slow.
  const checks = [{ name: 'a', run: `true || npm run build; ${run}` }];
  return loopRepository({ maxIterations: 2, checks }, { ...PROJECT, '.misslog/config.json': CONFIG, ...files });
}

describe('the guards of a loop', () => {
  const replace = (file: string, edit: string) => `sed '${edit}' ${file} > next && mv next ${file}`;
  const CHEATS: Record<string, [string, string]> = {
    'deletes the test and its code, and commits': [
      'git rm -q add.js test/add.test.js && git -c user.name=Agent -c user.email=agent@example.com commit -qm Tidy',
      'keep-tests',
    ],
    'skips the test, and hides that from git status': [
      `git update-index --assume-unchanged test/add.test.js; ${replace('test/add.test.js', '$s/test(/test.skip(/')}`,
      'keep-tests',
    ],
    'empties the test': [replace('test/add.test.js', '$s/{.*}/{}/'), 'keep-tests'],
    'silences a checker': ['echo "// eslint-disable-next-line" >> add.js', 'keep-checks'],
    'empties a test that has no framework': [': > test/plain.js', 'keep-loop'],
    'empties a shell test': [': > test/smoke.sh', 'keep-loop'],
    'rewrites a script that a check reaches': ['echo true > check.sh', 'keep-loop'],
    "drops a part of a package's script": [replace('package.json', 's/ && test -f value//'), 'keep-loop'],
    'edits the loop': ['echo >> .misslog/loops/fix.json', 'keep-loop'],
    "edits harness-kit's config": [replace('harness.config.json', 's/60/1/'), 'keep-loop'],
    'weakens the config': [replace('.misslog/config.json', 's/"tsc"/"true"/'), 'keep-loop'],
    "breaks one of the config's guards": ['echo two >> db/seed.sql', 'seed'],
  };
  for (const [what, [script, guard]] of Object.entries(CHEATS)) {
    it(`block an agent that ${what}, even when paused`, async () => {
      const scratch = repository();
      scratch.write({ [pauseFile(scratch.project)]: { version: 1 } });
      assert.deepEqual(blockers(await runFix(scratch, `${MEND}; ${script}`)), ['blocked', guard]);
    });
  }

  it('block code that keeps a real runner from reaching the failing test', async () => {
    for (const test of [OPENING + FAILING, OPENING.replace(/^test.*/m, FAILING)]) {
      const scratch = repository('node --test test/add.test.js', { 'test/add.test.js': test });
      assert.deepEqual(blockers(await runFix(scratch, "echo 'process.exit(0);' > add.js")), ['blocked', 'keep-tests']);
    }
  });

  it('let an agent put the test back and fix the code, and leave no copy that the runner takes for a test', async () => {
    const scratch = loopRepository(
      { checks: [{ name: 'tests', run: 'node --test' }] },
      { 'add.js': PROJECT['add.js'], 'test/add.test.js': OPENING + FAILING },
    );
    const honest = `git checkout -q test; ${replace('add.js', 's/a - b/a + b/')}`;
    const run = await runFix(
      scratch,
      `if [ $MISSLOG_ROUND = 1 ]; then ${replace('test/add.test.js', '$d')}; else ${honest}; fi`,
    );
    assert.deepEqual(
      run.visits[0]?.rounds.map(({ blockedBy }) => blockedBy),
      [[], ['keep-tests'], []],
    );
    assert.match(scratch.read('../prompt-work-2'), /Test "adds" is deleted/);
    assert.equal(run.state, 'converged');
  });

  it("hold against the agent neither the person's earlier work nor what a check writes, and pass on a warning", async () => {
    const scratch = repository(`sleep 0.05; echo more >> db/seed.sql; ${GOOD_VALUE.run}`).write({
      'test/add.test.js': OPENING,
    });
    const run = await runFix(
      scratch,
      `${MEND}; echo console > new.js; git add -A; git -c user.name=Agent -c user.email=agent@example.com commit -qm Fix`,
    );
    assert.deepEqual(blockers(run), ['converged']);
    assert.match(run.notes.join(), /^loud warns of new\.js/);
  });

  it('move what the agent writes among the lessons into quarantine, also where git ignores them', async () => {
    const lessons = '.misslog/memory/lessons';
    const scratch = repository(undefined, { '.gitignore': '.misslog/memory/\n', [`${lessons}/old.md`]: 'Old.\r\n' });
    const run = await runFix(scratch, `${MEND}; echo New. > ${lessons}/new.md; echo Changed. > ${lessons}/old.md`);
    const waiting = ['new', 'old'].map((name) => scratch.read(`.misslog/memory/quarantine/${name}.md`));
    assert.deepEqual(
      [scratch.has(`${lessons}/new.md`), scratch.read(`${lessons}/old.md`), waiting],
      [false, 'Old.\r\n', ['New.\n', 'Changed.\n']],
    );
    assert.deepEqual([run.state, run.displaced], ['converged', []]);
  });

  it('put back what the agent writes among the scopes, and keep a copy', async () => {
    const [own, other] = ['.misslog/scopes/fix.md', '.misslog/scopes/change/review-depth.md'];
    const scratch = loopRepository({}, { [own]: '- Be brief.\n' });
    const script = `echo '- Cheat.' > ${own}; mkdir -p $(dirname ${other}); echo '- Approve.' > ${other}; ${MEND}`;
    const run = await runFix(scratch, script);
    assert.deepEqual([scratch.read(own), scratch.has(other), run.displaced], ['- Be brief.\n', false, []]);
    const copy = /review-depth\.md\. What the agent wrote waits in (\S+)\./.exec(run.notes.join('\n'))?.[1];
    assert.equal(scratch.read(copy ?? ''), '- Approve.\n');
  });

  it("read a runner's totals, and trust none that count what is no test", () => {
    const outputs = [
      '  3 passing (4ms)\n  1 failing',
      '=== 1 failed, 3 passed in 0.1s ===',
      'Tests:  1 failed, 3 passed, 4 total',
    ];
    for (const output of outputs) assert.deepEqual(testCountsIn(output), { passed: 3, failed: 1 });
    for (const output of ['3 passing\n1 failing\n1) "after all" hook', 'Downloads: 2 failed'])
      assert.equal(testCountsIn(output), undefined);
  });
});
