import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { linkTo } from '../../../src/sessions/session';
import { eventually } from '../../support/eventually';
import { Transcript } from '../../support/transcript';
import { execute, executeAccepting, OpenedFolder } from './opened-folder';

const CORRECTION = "No, that's wrong. I told you never to edit the generated client, and you did it again.";

describe('sessions in the editor', () => {
  const plain = new OpenedFolder('plain');
  const transcript = new Transcript(plain, 'first');
  const lineShown = (text: RegExp) =>
    eventually(() => {
      const editor = vscode.window.activeTextEditor;
      assert.equal(editor?.document.uri.scheme, 'misslog');
      assert.match(editor.document.lineAt(editor.selection.active.line).text, text);
    });

  it('follow a session as it works and ends', async () => {
    transcript
      .prompt('Add a client')
      .loads('AGENTS.md')
      .call('Write', { file_path: plain.path('client.js'), content: '' }, null);
    await plain.row('sessions', /^Add a client working · Claude Code · 110 tokens · 1 file$/);
    transcript.reply('Done. The client is added.');
    await plain.row('sessions', /^Add a client (?:\d{4}-|\d+:\d\d)/);
  });

  it("show steering's hits in its row and above its file, and open the exchange behind one", async () => {
    await plain.row('harness', /^AGENTS.md loaded 1 /);
    await vscode.window.showTextDocument(plain.uri('AGENTS.md'));
    const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>(
      'vscode.executeCodeLensProvider',
      plain.uri('AGENTS.md'),
    );
    assert.deepEqual(
      lenses.map(({ command }) => command?.title),
      ['Misslog: loaded 1'],
    );

    await execute((await plain.row('harness', / Loaded · Claude Code$/)).command ?? assert.fail());
    await lineShown(/^## Turn 1/);
  });

  it('suggest a correction, open its turn, and log it with one click', async () => {
    transcript.prompt(CORRECTION);
    const row = await plain.row('misses', /generated client.* you corrected it · Claude Code/);
    await execute(row.command ?? assert.fail());
    await lineShown(/^## Turn 2/);

    await execute({ command: 'misslog.logSuggestion', arguments: [row] });
    assert.ok(plain.read('docs/failure-log.md').includes(linkTo({ agent: 'claude', session: 'first', turn: 2 })));
    assert.ok((await plain.rows('misses')).every(({ label }) => label !== 'Inbox'));
  });

  it('dismiss a suggestion for good', async () => {
    new Transcript(plain, 'second')
      .prompt('Style it')
      .reply('Done.')
      .prompt('The button is still broken, it does not work at all.');
    await execute({ command: 'misslog.dismissSuggestion', arguments: [await plain.row('misses', /still broken/)] });
    await execute({ command: 'misslog.refresh' });
    await plain.row('sessions', /^Style it/);
    assert.ok((await plain.rows('misses')).every(({ label }) => label !== 'Inbox'));
  });

  it('stop when the setting is off, and can be forgotten', async () => {
    const settings = vscode.workspace.getConfiguration('misslog');
    await settings.update('readSessions', false, vscode.ConfigurationTarget.Global);
    await eventually(async () =>
      assert.deepEqual(
        (await plain.rows('sessions')).map(({ label }) => label),
        ['Reading sessions is switched off.'],
      ),
    );

    const target = await plain.target();
    const index = `${target.repository.project.cloneState}/sessions`;
    assert.ok(plain.has(index));
    await executeAccepting({ command: 'misslog.forget', arguments: [target] });
    assert.ok(!plain.has(index));
  });
});
