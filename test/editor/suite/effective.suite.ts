import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { executeAccepting, OpenedFolder } from './opened-folder';

describe('Show Effective Harness', () => {
  it("opens a loop's instruction at its line", async () => {
    const plain = new OpenedFolder('plain');
    const file = '.misslog/loops/a-loop.json';
    plain.write({
      [file]: { maxIterations: 1, description: 'Keep $(bug).', checks: [{ name: 'passes', run: 'true' }] },
    });
    try {
      await executeAccepting({ command: 'misslog.showEffectiveHarness', arguments: [await plain.target()] });
      const { document, selection } = vscode.window.activeTextEditor ?? assert.fail();
      assert.deepEqual([vscode.workspace.asRelativePath(document.uri, false), selection.start.line + 1], [file, 3]);
    } finally {
      rmSync(plain.path(file));
    }
  });
});
