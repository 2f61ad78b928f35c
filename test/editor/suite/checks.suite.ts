import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { execute, executeAccepting, OpenedFolder, statusReads } from './opened-folder';

describe('checks in the editor', () => {
  const ready = new OpenedFolder('ready');

  it('run on save, and show the failure with its fix-it text until it is fixed', async () => {
    await ready.type('src/app.js', ';\n', ';\n// BUG\n');
    const { range, message, source } = await ready.diagnostic('src/app.js', /BUG/);
    assert.deepEqual([range.start.line, message, source], [1, '// BUG\nTake the bug out.', 'Misslog: bugs']);
    await statusReads('$(error) Misslog: 1 failing');

    await ready.type('src/app.js', '// BUG\n', '');
    await ready.clears('src/app.js');
    await statusReads('$(pass) Misslog');
  });

  it('run when an agent writes a file that is not open', async () => {
    ready.write({ 'src/other.js': '\n\n// BUG\n' });
    assert.equal((await ready.diagnostic('src/other.js', /BUG/)).range.start.line, 2);
    await ready.row('harness', /^bugs caught 2/);
  });

  it("offer to log a finding as a miss, and to open the check's log", async () => {
    const { range } = await ready.diagnostic('src/other.js', /BUG/);
    await executeAccepting(await ready.quickFix('src/other.js', range, 'Log as a miss'));
    await ready.row('misses', /The check "bugs" failed: src\/other.js: \/\/ BUG/);

    await execute(await ready.quickFix('src/other.js', range, 'Open the log of "bugs"'));
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.languageId, 'misslog-check-log'));
    assert.match(vscode.window.activeTextEditor?.document.getText() ?? '', /src\/other.js:3:/);
  });

  it("apply the tool's own fix from the light bulb", async () => {
    const { range } = await ready.diagnostic('src/other.js', /BUG/);
    await execute(await ready.quickFix('src/other.js', range, 'Fix it with: : > src/other.js'));
    assert.equal(ready.read('src/other.js'), '');
    await ready.clears('src/other.js');
  });

  it('run when an agent writes a file into new folders', async () => {
    ready.write({ 'src/new/deep/file.js': '// BUG\n' });
    await ready.diagnostic('src/new/deep/file.js', /BUG/);
    rmSync(ready.path('src/new'), { recursive: true });
    await ready.clears('src/new/deep/file.js');
  });
});
