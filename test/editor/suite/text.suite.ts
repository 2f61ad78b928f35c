import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { execute, OpenedFolder, surfaces } from './opened-folder';
import { programsStartedDuring } from './started-programs';

const MARKUP = '**bold** <img src=x> $(zap) [run](command:workbench.action.quit) <command:noop> \u001B[31m';

describe("users' text in the editor", () => {
  const [ready, plain] = [new OpenedFolder('ready'), new OpenedFolder('plain')];

  after(() => execute({ command: 'workbench.action.closeAllEditors' }));

  it('stays text in a row and its hover', async () => {
    const table = `| # | Request | What happened | Times | Fix direction |\n|---|---|---|---|---|\n| 1 | | ${MARKUP} | 1 | |\n`;
    plain.write({ 'docs/failure-log.md': table });
    const row = await plain.row('misses', /^#1 .*bold/);
    const { label, description, tooltip } = (await surfaces()).misses.getTreeItem({ ...row, description: MARKUP });
    rmSync(plain.path('docs'), { recursive: true });
    assert.ok(typeof label === 'string' && tooltip instanceof vscode.MarkdownString);
    assert.match(label, /^#1 \*\*bold\*\* <img src=x> \$\(zap\)/);
    assert.equal(description, MARKUP.replace('\u001B', '␛'));
    assert.ok(!tooltip.isTrusted && !tooltip.supportHtml && !tooltip.supportThemeIcons);
    assert.doesNotMatch(tooltip.value.slice(2, tooltip.value.indexOf('**\n')), /(?<!\\)[*<[$]/);
  });

  it('makes no link to a command on a Markdown page', async () => {
    await (
      await surfaces()
    ).documents.show('Page.md', `${MARKUP}\n\n[web](https://example.invalid/)\n\n[a]: command:noop\n`);
    const page = vscode.window.activeTextEditor?.document.uri;
    const links = await eventually(async () => {
      const all = await vscode.commands.executeCommand<vscode.DocumentLink[]>('vscode.executeLinkProvider', page);
      // Only Markdown's own provider finds the last line's.
      assert.ok(all.some(({ range }) => range.start.line === 4));
      return all;
    });
    assert.deepEqual(
      links.filter(({ target }) => target?.scheme === 'command'),
      [],
    );
  });

  it("gives git a commit's hash, and no other words", async () => {
    const target = await ready.target();
    const programs = await programsStartedDuring(async () => {
      for (const text of ['--output=leak', ready.git('rev-parse', 'HEAD').trim()])
        await execute({ command: 'misslog.openCommit', arguments: [{ ...target, text }] });
    });
    assert.equal(programs.filter((program) => /^git .*\bshow --no-ext-diff/.test(program)).length, 1);
    assert.ok(!ready.has('leak'));
  });
});
