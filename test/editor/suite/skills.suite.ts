import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { Transcript } from '../../support/transcript';
import { executeAccepting, OpenedFolder } from './opened-folder';

describe('skills in the editor', () => {
  it("are made from a session's row, opened, and undone", async () => {
    const ready = new OpenedFolder('ready');
    new Transcript(ready, 'release')
      .prompt('Cut a release')
      .call('Bash', { command: 'npm version minor' })
      .reply('Done.');
    const row = await ready.row('sessions', /^Cut a release (?:\d{4}-|\d+:\d\d)/);
    await executeAccepting({ command: 'misslog.makeSkill', arguments: [row] });

    const { document } = vscode.window.activeTextEditor ?? assert.fail();
    assert.match(document.fileName, /skills.cut-release.SKILL\.md$/);
    assert.match(document.getText(), /^1\. Run `npm version minor`\.$/m);
    await ready.row('harness', /^cut-release /);

    await executeAccepting({ command: 'misslog.undo', arguments: [await ready.target()] });
    assert.ok(!ready.has(document.fileName));
  });
});
