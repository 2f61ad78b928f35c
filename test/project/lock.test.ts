import assert from 'node:assert/strict';
import { readdirSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { thisProcess } from '../../src/project/claim';
import { unlessLocked, withLock } from '../../src/project/lock';
import { Scratch } from '../support/scratch';

describe('a lock', () => {
  const done = () => Promise.resolve('done');

  it('keeps a second worker out until it gives up', async () => {
    const { project } = Scratch.folder();
    const second = () => withLock(project, 'write', done, AbortSignal.timeout(100));
    await assert.rejects(withLock(project, 'write', second), /Another Misslog process/);
    assert.equal(await withLock(project, 'write', done), 'done');
  });

  it('passes over work that another is at, and holds no other name', async () => {
    const { project } = Scratch.folder();
    const ran: string[] = [];
    const attempt = (name: string) => unlessLocked(project, name, () => Promise.resolve(void ran.push(name)));
    await withLock(project, 'write', () => attempt('write').then(() => attempt('index')));
    await attempt('write');
    assert.deepEqual(ran, ['index', 'write']);
  });

  it('takes over at once from a process that has ended', async () => {
    const scratch = Scratch.folder();
    const left = `locks/write/4194305+abc+${encodeURIComponent(thisProcess().machine)}`;
    scratch.write({ [path.join(scratch.project.worktreeState, left)]: '' });
    assert.equal(await withLock(scratch.project, 'write', done, AbortSignal.timeout(1)), 'done');
  });

  it('keeps its claim fresh while the work lasts', async () => {
    const { project } = Scratch.folder();
    const folder = path.join(project.worktreeState, 'locks/write');
    const timers = mock.method(globalThis, 'setInterval');
    const touchedAt = await withLock(project, 'write', () => {
      const claim = path.join(folder, readdirSync(folder).join());
      utimesSync(claim, 0, 0);
      for (const call of timers.mock.calls) call.arguments[0]();
      return Promise.resolve(statSync(claim).mtimeMs);
    }).finally(() => timers.mock.restore());
    assert.notEqual(touchedAt, 0);
  });

  it('says so where it cannot be made', async () => {
    const { project } = Scratch.folder({ '.git/HEAD': '', '.git/misslog/locks': '' });
    await assert.rejects(withLock(project, 'write', done), /Cannot write in .*locks/);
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
