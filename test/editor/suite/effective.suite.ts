import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { executeAccepting, OpenedFolder } from './opened-folder';

describe('Show Effective Harness', () => {
  it("opens a loop's instruction at its line", async () => {
    const plain = new OpenedFolder('plain');
    const files = {
      '.misslog/loops/a-loop.json': { maxIterations: 1, checks: [{ name: 'passes', run: 'true' }] },
      '.misslog/scopes/a-loop.md': '<!-- For this loop. -->\n\nKeep $(bug) as it is.\n',
    };
    plain.write(files);
    try {
      await executeAccepting({ command: 'misslog.showEffectiveHarness', arguments: [await plain.target()] });
      const { document, selection } = vscode.window.activeTextEditor ?? assert.fail();
      assert.deepEqual(
        [vscode.workspace.asRelativePath(document.uri, false), selection.start.line + 1],
        ['.misslog/scopes/a-loop.md', 3],
      );
    } finally {
      for (const file of Object.keys(files)) rmSync(plain.path(file));
    }
  });
});
