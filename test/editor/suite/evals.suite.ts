import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { runFolder, runsFolder } from '../../../src/evals/runs/store';
import { readTasks } from '../../../src/evals/tasks/read-tasks';
import { whileLive } from '../../../src/project/live';
import { runOf, storeRun } from '../../support/eval-runs';
import { eventually } from '../../support/eventually';
import { execute, executeAccepting, OpenedFolder } from './opened-folder';

const TASK = '.misslog/evals/greet/task.md';
const BY_COMMAND = { agent: 'command', agentCommand: 'echo hello > hello.txt' };
const shownText = () => vscode.window.activeTextEditor?.document.getText() ?? '';

describe('evals in the editor', () => {
  const fresh = new OpenedFolder('fresh');

  // With this as the last run, Enter never chooses an agent that happens to be installed.
  before(() => storeRun(fresh.project, runOf({ old: 'P P' }, { ...BY_COMMAND, startedAt: '2026-01-01T10:00:00Z' })));

  after(async () => {
    for (const folder of [fresh.path('.misslog/evals'), runsFolder(fresh.project)]) rmSync(folder, { recursive: true });
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  });

  it("shows a task's problem until it is mended, and validates the task", async () => {
    fresh.write({ [TASK]: '---\ngraders: []\n---\nGreet.\n' });
    await fresh.row('runs', /^greet 1 problem/);
    fresh.write({ [TASK]: '---\ngraders:\n  - changed: hello.txt\n---\nGreet.\n' });
    await execute({ command: 'misslog.validateEvals', arguments: [await fresh.row('runs', /^greet $/)] });
    assert.match(shownText(), /^greet: unproven\n {2}It fails untouched/);
  });

  it('follows a run that is written elsewhere, and opens its transcripts, diffs and result', async () => {
    const run = runOf({ cancel: 'FU YY' }, BY_COMMAND);
    await whileLive(fresh.project, runFolder(fresh.project, run.id), async () => {
      await storeRun(fresh.project, { ...run, trials: [] });
      await fresh.row('runs', /^Running: 0 of 4/);
      await storeRun(fresh.project, run);
      await fresh.row('runs', /^Running: 4 of 4/);
    });
    const trial = await fresh.row('runs', /^Trial 1 failed \(run: npm test\)/);
    await execute(trial.command ?? assert.fail());
    assert.equal(shownText(), '# The transcript of before\n');
    await execute({ command: 'misslog.openTrialDiff', arguments: [trial] });
    assert.match(shownText(), /^\+cancel\(1\)/m);
    await execute((await fresh.row('runs', /^Waiting for a person/)).command ?? assert.fail());
    await eventually(() => assert.match(vscode.window.tabGroups.activeTabGroup.activeTab?.label ?? '', /result\.md/));
  });

  it("takes a person's answers, and shows how often the model agreed", async () => {
    await executeAccepting((await fresh.row('runs', /^Grade trials 1 waiting · 2 optional/)).command ?? assert.fail());
    assert.match(shownText(), /^# Is it tidy\?/);
    await fresh.row('runs', /^Grade trials model agreed 2 of 2$/);
    await fresh.row('runs', /^cancel 1 of 2 → 2 of 2/);
  });

  it('says what a run will cost, runs it as last time, and marks a task that always passes', async () => {
    await executeAccepting({ command: 'misslog.runEval', arguments: [await fresh.target()] });
    assert.match(shownText(), /^10 runs of "echo hello > hello\.txt" will be paid for/m);
    await fresh.row('runs', /^greet regression task · a stand-in passed 10 of 10/);
    assert.ok(!fresh.has('hello.txt'));
  });

  it('makes a task from a miss', async () => {
    const log = 'docs/failure-log.md';
    const earlier = fresh.has(log) ? fresh.read(log) : undefined;
    const { id } = await fresh.json<{ id: number }>('log', 'Waved twice', '--request', 'Wave at the guest');
    try {
      await executeAccepting({ command: 'misslog.newEval', arguments: [{ ...(await fresh.target()), miss: id }] });
      const made = readTasks(fresh.project).tasks.filter(({ misses }) => misses.includes(id));
      assert.deepEqual(
        made.map(({ request }) => request),
        ['Wave at the guest'],
      );
    } finally {
      if (earlier === undefined) rmSync(fresh.path(log));
      else fresh.write({ [log]: earlier });
    }
  });
});
