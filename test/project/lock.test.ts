import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import path from 'node:path';
import { withLock } from '../../src/project/lock';
import { Scratch } from '../support/scratch';

describe('a lock', () => {
  const done = () => Promise.resolve('done');

  it('keeps a second worker out until it gives up', async () => {
    const { project } = Scratch.folder();
    const second = () => withLock(project, 'write', done, AbortSignal.timeout(100));
    await assert.rejects(withLock(project, 'write', second), /Another Misslog process/);
    assert.equal(await withLock(project, 'write', done), 'done');
  });

  it("waits for another machine's claim, whatever its process id, until that is old", async () => {
    const scratch = Scratch.folder();
    const { project } = scratch;
    const left = path.join(project.worktreeState, 'locks/write/4194305+x+elsewhere');
    scratch.write({ [left]: '', [path.join(left, '../.DS_Store')]: '' });
    await assert.rejects(withLock(project, 'write', done, AbortSignal.timeout(50)), /Another Misslog process/);
    utimesSync(left, 0, 0);
    assert.equal(await withLock(project, 'write', done), 'done');
    assert.equal(scratch.has(left), false);
  });
});
