import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { execute, executeAccepting, OpenedFolder } from './opened-folder';

describe('set-up in the editor', () => {
  const fresh = new OpenedFolder('fresh');

  it('finds the agent and the check, tries the check and installs the hooks', async () => {
    await executeAccepting({ command: 'misslog.setUp', arguments: [await fresh.target()] });
    assert.ok(fresh.has('trial.txt'));
    assert.ok(!fresh.has('.claude'));
    await fresh.row('harness', /^tests caught 0 · on stop · Kiro$/);
    await fresh.row('harness', /^Misslog ran 0 · Kiro$/);
  });

  it('notices hooks that another tool dropped, and offers to put them back', async () => {
    fresh.write({ '.kiro/hooks/misslog.json': { version: 'v1', hooks: [] } });
    const { range } = await fresh.diagnostic('.misslog/config.json', /Kiro does not run Misslog's hooks/);
    await executeAccepting(await fresh.quickFix('.misslog/config.json', range, 'Set up Misslog again'));
    await fresh.clears('.misslog/config.json');
  });

  it('examines the hooks, and mends the fault that is picked', async () => {
    rmSync(fresh.path('.misslog/hook.sh'));
    await executeAccepting({ command: 'misslog.doctor', arguments: [await fresh.target()] });
    assert.ok(fresh.has('.misslog/hook.sh'));
  });

  it('removes the hooks, and keeps the config', async () => {
    await execute({ command: 'misslog.uninstall', arguments: [await fresh.target()] });
    assert.doesNotMatch(fresh.read('.kiro/hooks/misslog.json'), /hook\.sh/);
    assert.deepEqual([fresh.has('.misslog/hook.sh'), fresh.has('.misslog/config.json')], [false, true]);
  });
});
