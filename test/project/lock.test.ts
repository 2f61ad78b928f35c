import assert from 'node:assert/strict';
import { mkdirSync, utimesSync } from 'node:fs';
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

  it('is taken over from a dead process', async () => {
    const { project } = Scratch.folder();
    const left = path.join(project.worktreeState, 'locks/write.lock');
    mkdirSync(left, { recursive: true });
    utimesSync(left, 0, 0);
    assert.equal(await withLock(project, 'write', done), 'done');
  });
});
