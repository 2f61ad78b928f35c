import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { applyPlan } from '../../src/changes/journal';
import { resumeRun } from '../../src/flows/engine/engine';
import type { Run } from '../../src/flows/runs/run';
import { runFolder, runsFolder } from '../../src/flows/runs/store';
import { planRestore } from '../../src/flows/tree/restore';
import { noteSaves } from '../../src/turns/saves';
import { eventually } from '../support/eventually';
import { courseOf, GOOD_VALUE, loopRepository, NOBODY, runFix } from '../support/loops';
import type { Scratch } from '../support/scratch';

const MEND = 'echo good > value';
const LINES = 'one\ntwo\nthree\nfour\nfive\n';
const GUARDED = {
  '.misslog/config.json': { guards: { seed: { kind: 'paths', paths: ['db/**'] } } },
  'db/seed.sql': LINES,
};

const displacedIn = ({ displaced }: Run) => displaced.map(({ path: file, isSure }) => [file, isSure]).sort();
const restore = async (scratch: Scratch, run: Run) =>
  applyPlan(scratch.project, await planRestore(scratch.project, run));

/** Waits until the run has copied a text. */
function keptIn(scratch: Scratch, text: string): Promise<void> {
  return eventually(() => {
    const files = readdirSync(runsFolder(scratch.project), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    assert.ok(
      files.some(({ parentPath, name }) => readFileSync(path.join(parentPath, name), 'utf8').includes(text)),
      text || 'a file',
    );
  });
}

/** The agent does `first`, waits for the person, and then does `last`. */
async function whileAgentWorks(
  scratch: Scratch,
  [first, last]: [string, string],
  person: () => Promise<void>,
): Promise<Run> {
  const run = runFix(scratch, `${first}; touch ../waits; until [ -e ../go ]; do sleep 0.02; done; ${last}; ${MEND}`, {
    maxIterations: 2,
  });
  await eventually(() => assert.equal(scratch.has('../waits'), true));
  await person().finally(() => scratch.write({ '../go': '' }));
  return run;
}

describe("the person's work during a run", () => {
  it('is put back byte for byte after the agent stashed it, and the stash stays', async () => {
    const mine = {
      'a.txt': Buffer.from('one\r\nmine\r\n'),
      'new dir/b.txt': Buffer.from('untracked\n'),
      'c.png': Buffer.from([0, 1, 2, 255]),
      'latin.txt': Buffer.from('café', 'latin1'),
    };
    const scratch = loopRepository({}, { 'a.txt': 'one\r\n', 'old.txt': LINES, 'd.png': Buffer.from([0, 1]) });
    rmSync(scratch.write({ ...mine, 'd.png': mine['c.png'] }).path('old.txt'));
    const run = await runFix(scratch, `git stash -qu; ${MEND}`);
    assert.deepEqual([run.state, displacedIn(run), scratch.has('old.txt')], ['converged', [['d.png', true]], false]);
    for (const [file, bytes] of Object.entries(mine)) assert.deepEqual(readFileSync(scratch.path(file)), bytes);
    const copy = path.join(runFolder(scratch.project, run.id), run.displaced[0]?.copy ?? '');
    assert.deepEqual(readFileSync(copy), mine['c.png']);
    assert.equal((await planRestore(scratch.project, run)).notes?.length, 1);
    assert.match(scratch.git('stash', 'list'), /^stash@\{0\}/);
  });

  it("comes back beside the agent's change, without the lines that were the bug", async () => {
    const checks = [{ name: 'bug', run: '! grep bug a.txt' }, GOOD_VALUE];
    const scratch = loopRepository({ checks }, { 'a.txt': LINES });
    scratch.write({ 'a.txt': `mine\n${LINES.replace('three', 'bug')}`, 'b.txt': 'new\n' });
    const wipe = 'git reset -q --hard; git clean -qf; echo agent >> a.txt';
    const run = await runFix(scratch, `if [ $MISSLOG_ROUND = 1 ]; then ${wipe}; else ${MEND}; fi`);
    assert.deepEqual([courseOf(run), displacedIn(run)], [['converged', 3, 2], [['a.txt', true]]]);
    assert.deepEqual([scratch.read('a.txt'), scratch.read('b.txt')], [`mine\n${LINES}agent\n`, 'new\n']);
    await restore(scratch, run);
    assert.match(scratch.read('a.txt'), /^mine\none\ntwo\nbug\n/);
  });

  it('stays out where the agent rewrote it, or where the rubric fails with it', async () => {
    const scratch = loopRepository({ kind: 'workflow', checks: [], rubric: ['No bug.'] }, { 'a.txt': LINES });
    scratch.write({ 'a.txt': `typo\n${LINES}`, 'b.txt': 'bug\n', 'c.txt': 'mine\n' });
    const [grade, work] = ['[ -e b.txt ] && echo FAIL || echo PASS', 'rm b.txt c.txt; sed -i.log s/typo/type/ a.txt'];
    const run = await runFix(scratch, `if [ $MISSLOG_ROLE = grade ]; then ${grade}; else ${work}; fi`);
    assert.deepEqual(
      [run.state, scratch.read('a.txt'), scratch.has('b.txt'), scratch.read('c.txt')],
      ['converged', `type\n${LINES}`, false, 'mine\n'],
    );
  });

  it('comes back where it is a failing test, and when the run is stuck or cancelled', async () => {
    const test = "it('adds', () => expect(add(1, 2)).toBe(3));\n";
    const tested = loopRepository({ checks: [{ name: 'tests', run: '[ ! -e a.test.js ]' }] });
    const stuck = await runFix(tested.write({ 'a.test.js': test }), 'git clean -qf');
    assert.deepEqual([stuck.state, tested.read('a.test.js')], ['stuck', test]);

    const [scratch, control] = [loopRepository().write({ 'b.txt': 'mine\n' }), new AbortController()];
    const onProgress = ({ text }: { text: string }) => text.startsWith('Round 2') && control.abort();
    const run = await runFix(scratch, 'git clean -qf', {}, { signal: control.signal, onProgress });
    assert.deepEqual([run.state, run.displaced, scratch.read('b.txt')], ['interrupted', [], 'mine\n']);
  });

  it("comes back after a flow's step, whose first call is no round", async () => {
    const steps = [{ id: 'build', tools: 'edits', prompt: 'Build it.' }];
    const scratch = loopRepository({}, { '.misslog/flows/make.json': { steps } }).write({ 'b.txt': 'mine\n' });
    const said: string[] = [];
    const surface = { ...NOBODY, onProgress: ({ text }: { text: string }) => said.push(text) };
    const run = await runFix(scratch, 'git clean -qf; echo Done.', { name: 'make', task: 'Make it.' }, surface);
    assert.deepEqual([run.state, scratch.read('b.txt')], ['converged', 'mine\n']);
    assert.match(said.find((text) => text.includes('is working')) ?? '', /^"cat .* is working\.$/);
  });

  it('comes back where it was written between two calls', async () => {
    const scratch = loopRepository({}, { 'a.txt': LINES });
    // The check stands in for the person, once and well after the call.
    const types = `if rm ../type; then sleep 0.05; echo mine >> a.txt; sleep 0.05; fi; ${GOOD_VALUE.run}`;
    scratch.write({ '.misslog/loops/fix.json': { maxIterations: 3, checks: [{ name: 'value', run: types }] } });
    const [first, last] = ['touch ../type; echo worse > value', `git checkout -q a.txt; ${MEND}`];
    const run = await runFix(scratch, `if [ $MISSLOG_ROUND = 1 ]; then ${first}; else ${last}; fi`);
    assert.deepEqual([run.state, run.displaced, scratch.read('a.txt')], ['converged', [], `${LINES}mine\n`]);
  });

  it("is not the agent's own edit of an earlier round", async () => {
    const run = await runFix(loopRepository(), `if [ $MISSLOG_ROUND = 1 ]; then echo worse > value; else ${MEND}; fi`);
    assert.deepEqual([run.state, run.displaced], ['converged', []]);
  });

  it('is not called lost where the agent only added to it, and the index stays as it was', async () => {
    const scratch = loopRepository({}, { 'a.txt': LINES }).write({ 'a.txt': `mine\n${LINES}` });
    scratch.git('add', 'a.txt');
    const index = readFileSync(scratch.path('.git/index'));
    assert.deepEqual(displacedIn(await runFix(scratch, `echo agent >> a.txt; ${MEND}`)), []);
    assert.deepEqual(readFileSync(scratch.path('.git/index')), index);
  });

  it('is kept when it is typed while the agent works, in the editor or elsewhere', async () => {
    const scratch = loopRepository({}, { 'a.txt': LINES, 'deep/b.txt': LINES });
    const run = await whileAgentWorks(scratch, ['true', 'git checkout -q .; echo agent > deep/b.txt'], async () => {
      scratch.write({ 'a.txt': 'from the editor\n', 'deep/b.txt': 'from elsewhere\n' });
      await noteSaves(scratch.project, ['a.txt']);
      await Promise.all(['from the editor', 'from elsewhere'].map((text) => keptIn(scratch, text)));
    });
    assert.deepEqual(displacedIn(run), [['deep/b.txt', false]]);
    assert.equal(scratch.read('a.txt'), 'from the editor\n');
  });

  it("is not judged when the editor saw it saved, but does not make the agent's change the person's", async () => {
    const stateAfter = async (first: string, written: string) => {
      const scratch = loopRepository({}, GUARDED);
      const run = await whileAgentWorks(scratch, [first, 'true'], async () => {
        await keptIn(scratch, written);
        await noteSaves(scratch.edit('db/seed.sql', (text) => `mine\n${text}`).project, ['db/seed.sql']);
      });
      return run.state;
    };
    assert.deepEqual(
      [await stateAfter('true', ''), await stateAfter('echo "six$((3 + 3))" >> db/seed.sql', 'six6')],
      ['converged', 'blocked'],
    );
  });

  it('is not judged when it was done while the run rested', async () => {
    const scratch = loopRepository({}, GUARDED);
    const control = new AbortController();
    const onProgress = ({ text }: { text: string }) => text.startsWith('Round 2') && control.abort();
    await runFix(scratch, MEND, {}, { signal: control.signal, onProgress });
    await scratch.run('sleep', ['0.05']);
    scratch.write({ 'db/seed.sql': 'mine\n' }).edit('.misslog/loops/fix.json', (text) => text.replace('good', 'other'));
    assert.equal((await resumeRun(scratch.project, 'fix', NOBODY)).state, 'converged');
  });
});
