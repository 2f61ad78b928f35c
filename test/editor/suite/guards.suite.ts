import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { setJson } from '../../../src/project/jsonc-edit';
import { eventually } from '../../support/eventually';
import { callKiroHook, kiroRuns, kiroStops } from '../../support/hooks';
import { SEED } from '../../support/set-up';
import { execute, executeAccepting, OpenedFolder, statusReads } from './opened-folder';

const CONFIG = '.misslog/config.json';

const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab?.label ?? '';

describe('guards in the editor', () => {
  const ready = new OpenedFolder('ready');
  const prompt = (session = 'sess_1') => callKiroHook(ready, 'prompt', { prompt: 'Go on', session_id: session });

  before(async () => {
    const checks = { tests: { run: '! grep -Hn FAIL src/*.js', on: ['stop'] } };
    const quiet = { kind: 'content', paths: ['src/**'], match: 'console\\.log', fix: 'Use the logger.' };
    ready.edit(CONFIG, (text) => setJson(setJson(text, ['checks'], checks), ['guards', 'quiet'], quiet));
    await ready.commit().json('accept');
    await ready.row('harness', /^quiet /);
  });

  it('show a broken convention on save, copy it as a prompt, and do not blame the agent for it', async () => {
    await prompt();
    await ready.type('src/app.js', ';\n', ';\nconsole.log(1);\n');
    const { range } = await ready.diagnostic('src/app.js', /^`console.log` is not allowed here.\nUse the logger.$/);
    assert.equal(await kiroStops(ready), undefined);

    await execute(await ready.quickFix('src/app.js', range, 'Copy as a prompt for the agent'));
    assert.match(await vscode.env.clipboard.readText(), /"quiet" reports: src\/app.js:2: .*\nUse the logger/);
    await ready.type('src/app.js', 'console.log(1);\n', '');
    await ready.clears('src/app.js');
  });

  it('judge the final state of a turn that Kiro continued, with no second stop', async () => {
    const seed = ready.read(SEED);
    await prompt();
    ready.write({ 'src/other.js': 'FAIL\n' });
    assert.match((await kiroStops(ready)) ?? '', /1 in tests/);
    await ready.diagnostic('src/other.js', /FAIL/);

    ready.write({ 'src/other.js': '', [SEED]: 'tampered\n' });
    await ready.diagnostic(SEED, /This changes db\/seed\/rooms.sql/);
    await ready.clears('src/other.js');
    ready.write({ [SEED]: seed });
    await ready.clears(SEED);
  });

  it('keep a deletion in Problems through the next turn, until a person accepts it', async () => {
    await prompt();
    rmSync(ready.path(SEED));
    await kiroStops(ready);
    await prompt();
    await kiroStops(ready);
    const { range } = await ready.diagnostic(CONFIG, /This deletes db\/seed\/rooms.sql/);
    await statusReads('$(error) Misslog: 1 failing');

    await execute(await ready.quickFix(CONFIG, range, 'Accept it: allow "seed" for that session'));
    await ready.clears(CONFIG);
    assert.equal((await kiroRuns(ready, 'echo > db/seed/new.sql')).exitCode, 0);
  });

  it('take back the hit of a catch that is marked wrong from its row', async () => {
    assert.equal((await kiroRuns(ready, 'echo "console.log(2)" > src/new.js')).exitCode, 2);
    await ready.row('harness', /^quiet caught 1/);
    await execute({ command: 'misslog.markWrong', arguments: [await ready.row('harness', /src\/new.js:1: .* Kiro$/)] });
    await ready.row('harness', /^quiet caught 0/);
    await eventually(() => assert.match(activeTab(), /Narrow quiet to let src\/new.js pass/));
    await execute({ command: 'workbench.action.closeActiveEditor' });
  });

  it('try without a guard from its row, and put it back with one click', async () => {
    const config = ready.read(CONFIG);
    await executeAccepting({ command: 'misslog.tryWithout', arguments: [await ready.row('harness', /^quiet caught/)] });
    await eventually(() => assert.match(activeTab(), /Try without quiet for 14 days/));
    await execute({ command: 'misslog.approve' });
    assert.match(ready.read(CONFIG), /"mode": "observe"/);

    await execute({
      command: 'misslog.putBack',
      arguments: [await ready.row('harness', /^quiet only observes, 14 days left/)],
    });
    assert.equal(ready.read(CONFIG), config);
  });

  it('pause and resume', async () => {
    const write = { session_id: 'sess_2', tool_name: 'fs_write', tool_input: { path: SEED, text: '' } };
    await execute({ command: 'misslog.pauseForAnHour', arguments: [await ready.target()] });
    await statusReads('$(debug-pause) Misslog: paused');
    assert.equal((await callKiroHook(ready, 'pre-tool', write)).exitCode, 0);

    await execute({ command: 'misslog.resume', arguments: [await ready.target()] });
    assert.equal((await callKiroHook(ready, 'pre-tool', write)).exitCode, 2);
  });
});
