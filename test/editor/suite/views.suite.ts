import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { execute, OpenedFolder, surfaces } from './opened-folder';

describe('the Harness view', () => {
  const [ready, plain] = [new OpenedFolder('ready'), new OpenedFolder('plain')];

  it('has a row for each folder, and lists one that has no git', async () => {
    assert.equal((await (await surfaces()).harness.getChildren()).length, 3);
    await ready.row('harness', /^seed caught 0 · protects db\/seed\/\*\* · Kiro, Claude Code$/);
    await plain.row('harness', /^AGENTS.md always · Kiro, Claude Code, Codex, Copilot, Cursor$/);
  });

  it('says, as all views do, that a project is empty, and what it cannot do without git', async () => {
    await plain.row('misses', /^No miss is logged yet/);
    await plain.row('sessions', /^No agent has worked here yet/);
    await plain.row('memories', /^(?:No memories or lessons yet|Claude Code has saved no memories)/);
    for (const view of ['harness', 'runs'] as const) await plain.row(view, /need a git repository/);
  });

  it('follows a file that is created, changed and deleted', async () => {
    plain.write({ '.kiro/steering/style.md': 'Use tabs.\n' });
    await plain.row('harness', /^style.md always · Kiro$/);
    plain.write({ '.kiro/steering/style.md': '---\ninclusion: manual\n---\nUse tabs.\n' });
    await plain.row('harness', /^style.md on #style · Kiro$/);
    rmSync(plain.path('.kiro'), { recursive: true });
    await eventually(async () => assert.ok((await plain.rows('harness')).every(({ label }) => label !== 'style.md')));
  });

  it("follows the user's own files, in a folder that did not exist", async () => {
    ready.write({ '~/.claude/skills/notes/SKILL.md': '---\nname: notes\ndescription: Takes notes\n---\n' });
    await ready.row('harness', /^notes on demand · yours · Claude Code/);
  });

  it('opens the exact line of an item', async () => {
    const { command } = await ready.row('harness', /^seed /);
    assert.ok(command);
    await execute(command);
    await eventually(() => {
      const editor = vscode.window.activeTextEditor;
      assert.match(editor?.document.lineAt(editor.selection.active.line).text ?? '', /"seed": \{/);
    });
  });

  it('shows what Kiro would ignore as a diagnostic, and mends it from the light bulb', async () => {
    const file = '.kiro/steering/web.md';
    ready.write({ [file]: '---\ninclusion: fileMatch\nfileMatchPattern: "a/**, b/*.{js,ts}"\n---\nText\n' });
    const { range } = await ready.diagnostic(file, /comma-joined/);
    assert.equal(range.start.line, 2);

    await execute(await ready.quickFix(file, range, 'Write the patterns as a list'));
    assert.match(ready.read(file), /fileMatchPattern: \["a\/\*\*", "b\/\*\.\{js,ts\}"\]/);
    await ready.clears(file);
  });
});
