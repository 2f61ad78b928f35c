// The test that opens this window also finds every file as it was, but for those that are written here.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Target } from '../../../src/editor/commands/command-context';
import { PROJECT_COMMANDS } from '../../../src/editor/commands/command-table';
import { listRuns as listEvals } from '../../../src/evals/runs/store';
import { listRuns } from '../../../src/flows/runs/store';
import { messageOf } from '../../../src/project/errors';
import { eventually } from '../../support/eventually';
import { execute, OpenedFolder, statusReads, surfaces } from './opened-folder';
import { programsStartedDuring } from './started-programs';

/** Presses Enter at each question, and Escape at one that Enter does not end. */
async function callInsisting(command: string, ...args: unknown[]): Promise<void> {
  let presses = 0;
  const key = () => (++presses % 10 === 0 ? 'closeQuickOpen' : 'acceptSelectedQuickOpenItem');
  const timer = setInterval(() => void execute({ command: `workbench.action.${key()}` }), 100);
  await execute({ command, arguments: args }).finally(() => clearInterval(timer));
}

describe('an untrusted folder', function () {
  this.timeout(300_000);
  const ready = new OpenedFolder('ready');

  it('is read, and followed as files change and are saved, without starting a program', async () => {
    const programs = await programsStartedDuring(async () => {
      await statusReads('$(lock) Misslog');
      await ready.row('sessions', /^Tidy up/);
      await ready.row('memories', /^dates/);
      await ready.row('runs', /^brief waits for you/);
      await ready.row('misses', /for #1/);
      await ready.type('src/app.js', '1', 'BUG');
      ready.write({ 'AGENTS.md': 'Never force-push.\n' });
      await ready.row('harness', /^AGENTS\.md/);
    });
    assert.deepEqual(programs, []);
    const { harness, misses, sessions, memories, runs, mcp } = await surfaces();
    for (const { view } of [harness, misses, sessions, memories, runs])
      assert.match(view.description ?? '', /read only/);
    assert.deepEqual(await mcp.provideMcpServerDefinitions(), []);
  });

  it('refuses every command that acts, and starts no program for any other', async () => {
    const { repository } = await ready.target();
    const [{ messages }, [run], [evalRun]] = [await surfaces(), listRuns(ready.project), listEvals(ready.project)];
    const memory = (await ready.row('memories', /^dates/)).target;
    const common = { repository, miss: 1, check: 'bugs', item: 'seed', flow: 'fix', text: 'abc123', artefact: 'brief' };
    const targets: Target[] = [
      { ...memory, ...common, run: run?.id, exchange: { agent: 'claude', session: 'tidy' } },
      { ...common, run: evalRun?.id, slot: evalRun?.trials[0] },
    ];
    const failures: unknown[] = [];
    messages.fail = (error) => void failures.push(error);
    const acting = PROJECT_COMMANDS.flatMap(({ name, onlyReads }) => (onlyReads ? [] : `misslog.${name}`));
    const commands = (await vscode.commands.getCommands()).filter((command) => /^misslog\.\w+$/.test(command));
    assert.ok(acting.length > 0 && acting.every((command) => commands.includes(command)));

    const programs = await programsStartedDuring(async () => {
      for (const command of commands)
        for (const args of [[], ...targets.map((target) => [target])]) {
          await callInsisting(command, ...args);
          const said = failures.splice(0);
          if (acting.includes(command)) assert.match(messageOf(said[0]), /is not trusted/, command);
          assert.ok(!(said[0] instanceof TypeError), `${command}: ${messageOf(said[0])}`);
        }
      await callInsisting('misslog.showImpact', ready.uri('src/app.js'));
    });
    assert.deepEqual(programs, []);
  });

  it('opens the turn that a link names', async () => {
    await execute({ command: 'workbench.action.closeAllEditors' });
    const link = vscode.Uri.parse(`${vscode.env.uriScheme}://misslog.misslog/turn?agent=claude&session=tidy&turn=1`);
    const programs = await programsStartedDuring(async () => {
      await execute({ command: 'vscode.open', arguments: [link] });
      await eventually(() => assert.match(vscode.window.activeTextEditor?.document.getText() ?? '', /Tidy up/));
    });
    assert.deepEqual(programs, []);
  });
});
