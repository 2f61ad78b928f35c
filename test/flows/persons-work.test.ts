import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { applyPlan } from '../../src/changes/journal';
import { resumeRun } from '../../src/flows/engine/engine';
import type { Run } from '../../src/flows/runs/run';
import { runFolder, runsFolder } from '../../src/flows/runs/store';
import { planRestore } from '../../src/flows/tree/restore';
import { noteSaves } from '../../src/turns/saves';
import { eventually } from '../support/eventually';
import { loopRepository, NOBODY, runFix } from '../support/loops';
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
  it('is named, kept and given back after the agent stashed it, byte for byte', async () => {
    const mine = { 'a.txt': 'one\r\nmine\r\n', 'new dir/b.txt': 'untracked\n' };
    const picture = Buffer.from([0, 1, 2, 255]);
    const scratch = loopRepository({}, { 'a.txt': 'one\r\n' }).write({ ...mine, 'c.png': picture });
    scratch.write({ 'latin.txt': Buffer.from('café', 'latin1') });
    const run = await runFix(scratch, `git stash -qu; ${MEND}`);
    assert.deepEqual(displacedIn(run), [
      ['a.txt', true],
      ['c.png', true],
      ['latin.txt', true],
      ['new dir/b.txt', true],
    ]);
    const copy = run.displaced.find((each) => each.path === 'c.png')?.copy ?? '';
    assert.deepEqual(readFileSync(path.join(runFolder(scratch.project, run.id), copy)), picture);
    assert.equal((await planRestore(scratch.project, run)).notes?.length, 2);
    await restore(scratch, run);
    assert.deepEqual(
      [...Object.keys(mine), 'value'].map((file) => scratch.read(file)),
      [...Object.values(mine), 'good\n'],
    );
  });

  it("comes back beside the agent's own change to that file", async () => {
    const scratch = loopRepository({}, { 'a.txt': LINES }).write({ 'a.txt': `mine\n${LINES}` });
    await restore(scratch, await runFix(scratch, `git checkout -q .; echo agent >> a.txt; ${MEND}`));
    assert.equal(scratch.read('a.txt'), `mine\n${LINES}agent\n`);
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
    assert.deepEqual(displacedIn(run), [
      ['a.txt', true],
      ['deep/b.txt', false],
    ]);
    await restore(scratch, run);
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
