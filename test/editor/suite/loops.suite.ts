import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Row } from '../../../src/editor/display/rows';
import { startRun } from '../../../src/flows/engine/engine';
import { listRuns, runsFolder } from '../../../src/flows/runs/store';
import { decide } from '../../../src/flows/stages/decide';
import { eventually } from '../../support/eventually';
import { NOBODY } from '../../support/loops';
import { AGENT, DEFINITIONS } from '../../support/shown-runs';
import { execute, executeAccepting, OpenedFolder, surfaces } from './opened-folder';

const shown = () => vscode.window.activeTextEditor ?? assert.fail('No editor is open.');
const click = ({ command }: Row) => execute(command ?? assert.fail());
const press = (name: string, row: unknown) => executeAccepting({ command: `misslog.${name}`, arguments: [row] });
const typeOnTop = (text: string) => shown().edit((builder) => builder.insert(new vscode.Position(0, 0), text));

describe('loops and flows in the editor', () => {
  const fresh = new OpenedFolder('fresh');
  const row = (text: RegExp) => fresh.row('runs', text);
  const runElsewhere = (name: string, agentCommand = AGENT) => startRun(fresh.project, { name, agentCommand }, NOBODY);

  before(() => fresh.write({ ...DEFINITIONS, '../agent.sh': AGENT }));

  after(async () => {
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    const made = ['.misslog/loops', '.misslog/flows', 'value', 'notes.txt'].map((file) => fresh.path(file));
    for (const each of [...made, runsFolder(fresh.project)]) rmSync(each, { recursive: true });
  });

  it("shows a definition's error at its line, until it is mended", async () => {
    const file = '.misslog/loops/broken.json';
    fresh.write({ [file]: '{\n  "checks": [{ "name": "a", "run": "true" }],\n  "maxIterations": 0\n}' });
    assert.equal((await fresh.diagnostic(file, /^"maxIterations"/)).range.start.line, 2);
    await click(await row(/^broken 1 problem/));
    await eventually(() => assert.equal(shown().selection.start.line, 2));
    await fresh.type(file, '0', '2');
    await fresh.clears(file);
  });

  it('follows a run that goes on elsewhere, and restores the work that its agent overwrote', async () => {
    fresh.write({ value: 'bad, and mine\n' });
    const running = runElsewhere('fix', 'until [ -e ../go ]; do sleep 0.1; done; sh ../agent.sh');
    await row(/^The agent is at work/).finally(() => fresh.write({ '../go': '' }));
    await row(/error: it is bad, and mine/);
    await running;
    await row(/^fix converged · 2 rounds · displaced your work/);
    await click(await row(/^Transcript work/));
    assert.match(shown().document.getText(), /^# fix, round 1/);
    await press('restoreWork', await row(/^value the agent overwrote your work/));
    assert.equal(fresh.read('value'), 'bad, and mine\n');
  });

  // With a command as the last agent, Enter never chooses one that happens to be installed.
  it('saves unsaved edits, says what will run, and cancels and resumes it', async () => {
    rmSync(fresh.write({ value: 'bad\n' }).path('../go'));
    await vscode.window.showTextDocument(fresh.uri('notes.txt'));
    await typeOnTop('Unsaved. ');
    const running = press('runLoop', await row(/^fix Make the value good/));
    await row(/^The agent is at work/);
    assert.match(shown().document.getText(), /^- The check value runs "grep -q good/m);
    assert.match(fresh.read('notes.txt'), /^Unsaved\. /);
    await execute({ command: 'misslog.cancelRun', arguments: [await row(/^fix running/)] });
    await running;
    fresh.write({ '../go': '' });
    await press('resumeRun', await row(/^fix interrupted/));
    assert.deepEqual([listRuns(fresh.project)[0]?.state, fresh.read('value')], ['converged', 'good\n']);
  });

  it("applies an experiment's result", async () => {
    await runElsewhere('trim');
    await row(/^Round 2 TODOs 3 · put back/);
    await row(/^TODOs: 3 → 1 1 file · not applied yet/);
    await press('applyExperiment', await fresh.target());
    assert.equal(fresh.read('notes.txt').match(/TODO/g)?.length, 1);
    await row(/^TODOs: 3 → 1 1 file · applied/);
  });

  it('puts a checkpoint on top, and goes on with what the person made of its artefact', async () => {
    const { runs } = await surfaces();
    await runElsewhere('plan');
    const first = await row(/^brief waits for you 1 gate fails/);
    assert.deepEqual([(await fresh.rows('runs'))[0]?.label, runs.view.badge?.value], [first.label, 1]);
    await press('decideCheckpoint', { ...first.target, action: 'retry' });
    await execute({ command: 'misslog.compareArtefact', arguments: [await row(/^brief, version 2 current/)] });
    await eventually(() =>
      assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'brief: version 1 ↔ 2'),
    );
    await press('approveCheckpoint', first);
    assert.equal(listRuns(fresh.project)[0]?.state, 'waiting', 'A stale row approved a version that it never showed.');

    await press('decideCheckpoint', { ...(await row(/^brief waits/)).target, action: 'pick' });
    await row(/^brief, version 1 current/);
    await click(await row(/^brief waits/));
    await eventually(() => assert.match(shown().document.fileName, /artefacts.brief\.md$/));
    await typeOnTop('Use the parser.\n');
    const provide = 'vscode.executeCodeLensProvider';
    const [approve] = await vscode.commands.executeCommand<vscode.CodeLens[]>(provide, shown().document.uri);
    await execute(approve?.command ?? assert.fail());
    assert.match(fresh.read('../prompt-sum-up'), /Use the parser\.\nUse a map/);
    await row(/^brief, version 3 current · edited by you/);
    await row(/^plan converged/);
    assert.equal(runs.view.badge, undefined);
  });

  it('hears of a decision that is taken elsewhere on a run at rest', async () => {
    const { id } = await runElsewhere('plan');
    await row(/^brief waits for you/);
    await decide(fresh.project, id, { action: 'stop' });
    await row(/^plan stopped by you/);
  });
});
