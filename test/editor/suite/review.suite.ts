import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { HISTORY_VERSION, historyFile, recordEvents } from '../../../src/history/history';
import { setJson } from '../../../src/project/jsonc-edit';
import { CONFIG_PATH } from '../../../src/project/project';
import { eventually } from '../../support/eventually';
import { execute, executeAccepting, OpenedFolder, surfaces } from './opened-folder';

describe('Review Harness in the editor', () => {
  it("shows verdicts above the items, opens one's proposal, and follows its approval", async () => {
    const [ready, file] = [new OpenedFolder('ready'), '.claude/rules/reviewed.md'];
    ready.write({ [file]: '- Never use `alert`.\n- Never use `alert`.\n' });
    const target = await ready.target();
    await execute({ command: 'misslog.reviewHarness', arguments: [target] });
    await ready.row('harness', /^reviewed\.md repeats · /);

    const row = await ready.row('harness', /^reviewed\.md: repeats Remove 1 repeated sentence/);
    await execute(row.command ?? assert.fail());
    await eventually(() =>
      assert.match(vscode.window.tabGroups.activeTabGroup.activeTab?.label ?? '', /Remove 1 repeated/),
    );
    await execute({ command: 'misslog.approve' });
    assert.equal(ready.read(file), '- Never use `alert`.\n');
    await ready.row('harness', /^reviewed\.md (?:too early to tell|not recorded) · /);

    await execute({ command: 'misslog.closeReview', arguments: [target] });
    assert.ok((await ready.rows('harness')).every(({ label }) => label !== 'Review'));
    rmSync(ready.path(file));
  });

  describe('after a month', () => {
    let ready: OpenedFolder;
    let [log, config]: [string | undefined, string] = [undefined, ''];
    const [RULE, LOG] = ['.claude/rules/patched.md', 'docs/failure-log.md'];
    const badge = async () => (await surfaces()).harness.view.badge?.value ?? 0;
    const activeText = () => vscode.window.activeTextEditor?.document.getText() ?? '';

    before(async () => {
      ready = new OpenedFolder('ready');
      [log, config] = [ready.has(LOG) ? ready.read(LOG) : undefined, ready.read(CONFIG_PATH)];
      for (const count of [0, 1, 2, 3, 4]) {
        ready.write({ [RULE]: `Wording ${count}.\n` }).git('add', RULE);
        ready.git('commit', '--quiet', '--message', `Fix the wording ${count}`, RULE);
      }
      ready.write({
        [LOG]: `| # | What happened | Times | Seen | Mechanism |\n|---|---|---|---|---|\n| 1 | Was wordy | 1 | 2024-01-02 | ${RULE} (2024-01-10) |\n`,
        [CONFIG_PATH]: setJson(config, ['guards', 'unused'], { kind: 'command', program: 'shred' }),
      });
      const reviewed = { version: HISTORY_VERSION, at: '2024-01-10T10:00:00.000Z', type: 'reviewed' };
      appendFileSync(historyFile(ready.project), `\n${JSON.stringify(reviewed)}\n`);
      await (await ready.target()).repository.refresh('harness');
    });

    after(async () => {
      await execute({ command: 'misslog.closeReview', arguments: [await ready.target()] });
      rmSync(ready.write({ [CONFIG_PATH]: config }).path(RULE));
      if (log === undefined) rmSync(ready.path(LOG));
      else ready.write({ [LOG]: log });
    });

    it('has a badge and a row, which the review clears', async () => {
      const due = await ready.row('harness', /^The monthly review is due/);
      await eventually(async () => assert.equal(await badge(), 1));
      await execute(due.command ?? assert.fail());
      await eventually(async () => assert.equal(await badge(), 0));
    });

    it('opens what is behind a number of a before and after', async () => {
      await ready.row('harness', /^\.claude\/rules\/patched\.md: not measured for #1 · since 2024-01-10/);
      const [exchange] = (await ready.row('harness', /^Before: 1/)).children?.() ?? [];
      await execute(exchange?.command ?? assert.fail());
      await eventually(() => assert.match(activeText(), /\| Was wordy \|/));
    });

    it('opens one of the fixes that keep landing in one place', async () => {
      const row = await ready.row('harness', /^patched\.md: fixed again and again/);
      await executeAccepting(row.command ?? assert.fail());
      await eventually(() => assert.match(activeText(), /Fix the wording \d[^]*^\+Wording \d/m));
    });

    it('plants a bug from the verdict on a guard that never fired', async () => {
      const row = await ready.row('harness', /^unused: never fired/);
      await execute({ command: 'misslog.actOnVerdict', arguments: [row] });
      assert.match(activeText(), /^. unused \(guard\): Caught \d/);
    });

    it('no longer says that a guard never fired once it has', async () => {
      ready.edit(CONFIG_PATH, (text) => setJson(text, ['guards', 'idle'], { kind: 'command', program: 'wipe' }));
      await execute({ command: 'misslog.reviewHarness', arguments: [await ready.target()] });
      await ready.row('harness', /^idle never fired/);
      recordEvents(ready.project, [{ type: 'caught', item: 'idle', detail: 'wipe', mode: 'observe' }]);
      await ready.row('harness', /^idle in use · caught 1/);
    });
  });
});
