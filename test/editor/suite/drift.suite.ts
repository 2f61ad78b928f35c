import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { readDriftHistory } from '../../../src/drift/read-history';
import { readSchedule, turnOffSchedule, writeSchedule } from '../../../src/drift/schedule';
import { eventually } from '../../support/eventually';
import { execute, executeAccepting, OpenedFolder } from './opened-folder';

describe('drift in the editor', () => {
  it('shows what got worse, and a finding opens its place', async () => {
    const plain = new OpenedFolder('plain');
    const check = { command: 'misslog.checkDrift', arguments: [await plain.target()] };
    await execute(check);
    plain.write({ 'guide.md': '# Guide\n\nSee [the rest](rest.md).\n' });
    await execute(check);

    const { document } = vscode.window.activeTextEditor ?? assert.fail();
    await eventually(() => assert.match(document.getText(), /^Stale docs got worse\./));
    const [link] = await vscode.commands.executeCommand<vscode.DocumentLink[]>(
      'vscode.executeLinkProvider',
      document.uri,
    );
    assert.equal(document.getText(link?.range), 'guide.md:3');
    assert.deepEqual([link?.target?.fsPath, link?.target?.fragment], [plain.path('guide.md'), 'L3']);
  });

  it('turns the schedule on, and makes up a missed run', async () => {
    const plain = new OpenedFolder('plain');
    const [target, { runs }] = [await plain.target(), readDriftHistory(plain.project)];
    await executeAccepting({ command: 'misslog.scheduleDrift', arguments: [target] });
    const schedule = readSchedule(plain.project) ?? assert.fail();
    assert.equal(schedule.cron, '0 9 * * 1');

    await writeSchedule(plain.project, { ...schedule, since: 0 });
    await eventually(async () => {
      await target.repository.refresh();
      assert.notEqual(readSchedule(plain.project)?.since, 0);
    });
    turnOffSchedule(plain.project);
    assert.ok(readDriftHistory(plain.project).runs > runs);
  });

  it('writes the workflow after showing it', async () => {
    const fresh = new OpenedFolder('fresh');
    await executeAccepting({ command: 'misslog.addDriftWorkflow', arguments: [await fresh.target()] });
    assert.match(fresh.read('.github/workflows/misslog-drift.yml'), /run: misslog drift/);
  });
});
