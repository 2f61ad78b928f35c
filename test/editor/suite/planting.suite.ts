import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { execute, OpenedFolder } from './opened-folder';

describe('Plant a Bug', () => {
  it("shows what a check made of each break, from the check's row, and changes no file", async () => {
    const ready = new OpenedFolder('ready');
    const before = ready.read('src/app.js');
    await execute({ command: 'misslog.plantBug', arguments: [await ready.row('harness', /^bugs /)] });
    const { document } = vscode.window.activeTextEditor ?? assert.fail();
    assert.equal(document.languageId, 'diff');
    assert.match(document.getText(), /^✗ bugs \(check\): Caught 0 of [^]*Missed: a syntax error at src\/app\.js:/);
    assert.equal(ready.read('src/app.js'), before);
  });
});
