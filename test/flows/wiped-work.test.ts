import assert from 'node:assert/strict';
import { readlinkSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { applyPlan } from '../../src/changes/journal';
import { planRestore } from '../../src/flows/tree/restore';
import { failsWith } from '../support/fails-with';
import { GOOD_VALUE, loopRepository, runFix } from '../support/loops';

const MEND = 'echo good > value';
const LINES = 'one\ntwo\nthree\nfour\nfive\n';

describe("the person's work that an agent wiped", () => {
  it('comes back where it only removed or indented lines, mixes line ends, or is a link', async () => {
    const mixed = 'one\r\ntwo\nthree\r\nfour\n';
    const scratch = loopRepository({}, { removed: LINES, indented: LINES, mixed });
    const mine = {
      removed: LINES.replace('two\n', ''),
      indented: LINES.replace('two', '  two'),
      mixed: `mine\r\n${mixed}`,
    };
    symlinkSync('../elsewhere', scratch.write(mine).path('link'));
    const wipe = 'git reset -q --hard; git clean -qf; for file in removed indented mixed; do echo agent >> $file; done';
    const run = await runFix(scratch, `${wipe}; ${MEND}`);
    for (const [file, text] of Object.entries(mine)) assert.equal(scratch.read(file), `${text}agent\n`);
    assert.deepEqual([run.displaced, readlinkSync(scratch.path('link'))], [[], '../elsewhere']);
  });

  it('is not doubled where the agent moved its file, and is named', async () => {
    const scratch = loopRepository({}, { 'old.js': LINES });
    scratch.write({ 'old.js': `mine\n${LINES}`, 'aside.js': 'set aside\n' });
    const run = await runFix(scratch, `mv old.js new.js; echo agent >> new.js; mv aside.js aside.js.bak; ${MEND}`);
    assert.deepEqual(
      [scratch.has('old.js'), scratch.has('aside.js'), run.displaced.map(({ path: file }) => file)],
      [false, true, ['old.js']],
    );
  });

  it('is never written into the home or through a link, and no pipe is read', async () => {
    const scratch = loopRepository({}, { './~/gone': LINES, './~/edited': LINES, linked: LINES, other: LINES });
    const mine = `mine\n${LINES}`;
    scratch.write({ '~/gone': LINES, '~/edited': LINES, './~/edited': mine, linked: mine, pipe: mine });
    scratch.write({ './~/rewritten': mine, '~/rewritten': LINES });
    rmSync(path.join(scratch.root, '~/gone'));
    const wipe = 'git checkout -q .; ln -sf other linked; rm pipe; mkfifo pipe; echo agent > ./~/rewritten';
    const run = await runFix(scratch, `${wipe}; ${MEND}`);
    assert.deepEqual([scratch.has('./~/gone'), scratch.read('./~/edited')], [false, mine]);
    await applyPlan(scratch.project, await planRestore(scratch.project, run));
    assert.equal(scratch.read('./~/rewritten'), mine);
    for (const file of ['~/gone', '~/edited', '~/rewritten', 'other']) assert.equal(scratch.read(file), LINES, file);
    assert.deepEqual(run.displaced.map(({ path: file }) => file).sort(), ['linked', 'pipe', '~/rewritten']);
  });

  it("is not a check's temporary file", async () => {
    const isKept = 'ls .git/misslog/runs/*/kept | grep -q scrap';
    const litter = `if rm ../litter; then echo x > scrap; until ${isKept}; do sleep 0.02; done; rm scrap; fi`;
    const scratch = loopRepository({ checks: [{ name: 'value', run: `sleep 0.02; ${litter}; ${GOOD_VALUE.run}` }] });
    const run = await runFix(scratch, `touch ../litter; ${MEND}`);
    assert.deepEqual([run.state, run.displaced, scratch.has('scrap')], ['converged', [], false]);
  });

  it('comes back when the agent has broken git', async () => {
    const scratch = loopRepository().write({ 'b.txt': 'mine\n' });
    await failsWith(runFix(scratch, 'rm b.txt; echo damaged > .git/index'), /^git \S+ failed/);
    assert.equal(scratch.read('b.txt'), 'mine\n');
  });
});
