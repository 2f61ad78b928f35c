import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { execute, OpenedFolder } from './opened-folder';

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
});
