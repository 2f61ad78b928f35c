import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { eventually } from '../../support/eventually';
import { execute, OpenedFolder, surfaces } from './opened-folder';

const VIEWS = ['harness', 'misses', 'sessions', 'memories', 'runs'] as const;

describe('the states of the views', () => {
  const plain = new OpenedFolder('plain');
  const refresh = () => execute({ command: 'misslog.refresh' });

  it('tell of a part that failed, until a click has read it again', async () => {
    const { repository } = await plain.target();
    await repository.attempt('proposals', () => Promise.reject(new Error('No room')));
    const { command } = await plain.row('misses', /^The proposals could not be made: No room/);
    await execute(command ?? assert.fail());
    await eventually(async () =>
      assert.ok((await plain.rows('misses')).every(({ label }) => !label.includes('No room'))),
    );
  });

  it('show why rows could not be made', async () => {
    const [row] = await (await surfaces()).runs.getChildren({ label: 'Run', children: () => assert.fail('Cut off') });
    assert.deepEqual([row?.label, row?.command?.command], ['Cut off', 'misslog.refresh']);
  });

  it('name a folder that is gone, and wait for its first reading once it is back', async () => {
    const trees = await surfaces();
    renameSync(plain.root, `${plain.root}-moved`);
    await refresh().finally(() => renameSync(`${plain.root}-moved`, plain.root));
    for (const view of VIEWS)
      assert.match((await trees[view].getChildren()).at(-1)?.label ?? '', /^plain could not be opened: ENOENT/);

    const reading = trees.workspace.readAfresh();
    assert.equal(trees.workspace.holding(plain.uri('.'))?.state, undefined);
    const projects = await trees.harness.getChildren();
    assert.match((await trees.harness.getChildren(projects.at(-1)))[0]?.label ?? '', /^Steering/);
    await reading;
  });
});
