import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { executeAccepting, OpenedFolder } from './opened-folder';

function activePlace(): string {
  const { document, selection } = vscode.window.activeTextEditor ?? assert.fail();
  return `${vscode.workspace.asRelativePath(document.uri, false)}:${selection.start.line + 1}`;
}

describe('Show Impact', () => {
  it("opens a dependent at its import from a file's menu, and a lesson from the palette", async () => {
    const plain = new OpenedFolder('plain');
    plain.write({ 'shop/money.ts': '', 'shop/$(bug).ts': "// Prices.\n\nimport './money';\n" });
    await executeAccepting({ command: 'misslog.showImpact', arguments: [plain.uri('shop/money.ts')] });
    assert.equal(activePlace(), 'shop/$(bug).ts:3');

    plain.write({ '.misslog/memory/lessons/cents.md': '# Count in cents\n\nAs shop/money.ts does.\n' });
    await vscode.window.showTextDocument(plain.uri('shop/money.ts'));
    await executeAccepting({ command: 'misslog.showImpact' });
    assert.equal(activePlace(), '.misslog/memory/lessons/cents.md:1');
  });
});
