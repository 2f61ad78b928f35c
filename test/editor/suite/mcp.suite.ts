import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { closeServers, type Launch, Served } from '../../support/mcp-client';
import { SEED } from '../../support/set-up';
import { executeAccepting, OpenedFolder, surfaces } from './opened-folder';

describe('the MCP server in the editor', () => {
  const ready = new OpenedFolder('ready');

  afterEach(closeServers);

  it("is offered for each project where the editor has the API, and runs on the editor's Node", async () => {
    const definitions = await (await surfaces()).mcp.provideMcpServerDefinitions();
    // All three folders have one name.
    const roots = [ready, new OpenedFolder('fresh'), new OpenedFolder('plain')].map(({ root }) => root);
    const hasApi = !vscode.version.startsWith('1.99.');
    assert.deepEqual(
      definitions.map(({ label }) => label),
      hasApi ? roots.map((root) => `Misslog (${root})`) : [],
    );
    for (const { command, args, env, cwd } of definitions.slice(0, 1)) {
      assert.equal(command, process.execPath);
      const served = await Served.in(ready, { command, args, env, cwd: cwd?.fsPath });
      assert.equal((await served.json('would-block', { path: SEED, content: 'other rows' })).blocked, true);

      // The editor starts its own copies, and lists their tools.
      await eventually(async () => {
        await vscode.commands.executeCommand('workbench.mcp.startServer', '*');
        assert.ok(vscode.lm.tools.some(({ name }) => name.endsWith('would-block')));
      });
    }
  });

  it('is added to the agents in use, starts from their entry, and is undone', async () => {
    await executeAccepting({ command: 'misslog.addMcpServer', arguments: [await ready.target()] });
    assert.ok(ready.has('.kiro/settings/mcp.json'));
    const { mcpServers } = JSON.parse(ready.read('.mcp.json')) as { mcpServers: { misslog: Launch } };
    const served = await Served.in(ready, mcpServers.misslog);
    assert.match(await served.text('rules-for-path', { path: SEED }), /"id":"seed"/);

    await executeAccepting({ command: 'misslog.undo', arguments: [await ready.target()] });
    assert.deepEqual(
      ['.mcp.json', '.misslog/mcp.sh'].filter((file) => ready.has(file)),
      [],
    );
  });
});
