import assert from 'node:assert/strict';
import { applyPlan } from '../../src/changes/journal';
import { planDelete, planRestore, requestToPaste } from '../../src/memories/change-memory';
import { Scratch } from '../support/scratch';
import { claudeFile, KIRO_DATABASE, kiroDatabase, tracked } from './stores';

const OWN_LINE = '- [Port](./port.md): where it listens\r\n';
const OTHERS = '# Notes\r\n- [Support](support.md)\r\n- [Deploy](deploy.md), after [the port](port.md)\r\n';

describe('changing a memory', () => {
  let scratch: Scratch;
  let [file, index] = ['', ''];
  beforeEach(() => {
    scratch = Scratch.repository();
    [file, index] = [claudeFile(scratch, 'port.md'), claudeFile(scratch, 'MEMORY.md')];
    scratch.write({ [file]: '3000\n', [index]: OTHERS + OWN_LINE });
  });

  it('deletes it with its own line of the index, which undo brings back', async () => {
    await applyPlan(scratch.project, planDelete(scratch.project, await tracked(scratch, 'port')));
    assert.deepEqual([scratch.has(file), scratch.read(index)], [false, OTHERS]);
    assert.equal((await scratch.misslog('undo', '--yes')).exitCode, 0);
    assert.deepEqual([scratch.read(file), scratch.read(index)], ['3000\n', OTHERS + OWN_LINE]);
  });

  it('restores a deleted one with the line that the index had', async () => {
    await applyPlan(scratch.project, planDelete(scratch.project, await tracked(scratch, 'port')));
    const gone = await tracked(scratch, 'port');
    assert.throws(() => planRestore(scratch.project, gone, 2), /did not exist at version 2/);
    await applyPlan(scratch.project, planRestore(scratch.project, gone, 1));
    assert.deepEqual([scratch.read(file), scratch.read(index)], ['3000\n', OTHERS + OWN_LINE]);
  });

  it('restores an earlier text, but not over one that nobody has seen', async () => {
    const stale = await tracked(scratch, 'port');
    scratch.write({ [file]: '4000\n' });
    assert.throws(() => planDelete(scratch.project, stale), /has changed since it was listed/);
    const { edits } = planRestore(scratch.project, await tracked(scratch, 'port'), 1);
    assert.deepEqual(edits, [{ path: file, before: '4000\n', after: '3000\n' }]);
  });

  it("gives a request for Kiro's, and no plan", async () => {
    const see = async (content: string) =>
      tracked(scratch.write({ [KIRO_DATABASE]: await kiroDatabase([{ id: 'm1', title: 'Build', content }]) }), 'Build');
    await see('```sh\nmake\n```');
    const memory = await see('just');
    assert.throws(() => planDelete(scratch.project, memory), /Only Kiro can change/);
    assert.match(requestToPaste(scratch.project, memory, 'delete'), /^Delete your memory "Build" \(id m1\)/);
    assert.match(requestToPaste(scratch.project, memory, { restore: 1 }), /\n````\n# Build\n\n```sh\nmake\n```\n````$/);
  });
});
