import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { claudeMemory } from '../../support/memories';
import { executeAccepting, OpenedFolder } from './opened-folder';

describe('memories in the editor', () => {
  const fresh = new OpenedFolder('fresh');
  const press = (name: string, target: unknown) =>
    executeAccepting({ command: `misslog.${name}`, arguments: [target] });
  const write = async (text: string) => {
    claudeMemory(fresh, 'ports', text);
    const { memories } = await (await fresh.target()).repository.memories.current();
    return memories.find(({ title }) => title === 'ports')?.versions.length;
  };

  after(() => vscode.commands.executeCommand('workbench.action.closeAllEditors'));

  it('are marked as reviewed without a row', async () => {
    await write('Listen on 4000.');
    await fresh.row('memories', /^ports new/);
    await press('markReviewed', await fresh.target());
    await fresh.row('memories', /^ports Claude Code/);
  });

  it('need no review of a version that the person restored', async () => {
    const version = await write('Listen on port 5000.');
    await write('Listen on any port.');
    const { target } = await fresh.row('memories', /^ports changed/);
    await press('restoreMemory', { ...target, version });
    const restored = await fresh.row('memories', /^ports Claude Code/);
    assert.match(restored.target?.memories?.[0]?.content ?? '', /5000/);
  });
});
