import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { execute, executeAccepting, OpenedFolder } from './opened-folder';

const LOG = 'docs/failure-log.md';
const HEADER = '| # | Request | What happened | Times | Fix direction |\n|---|---|---|---|---|\n';

describe('the Misses view', () => {
  const [ready, plain] = [new OpenedFolder('ready'), new OpenedFolder('plain')];

  it('logs a selection, in the folder that holds it', async () => {
    const editor = await vscode.window.showTextDocument(plain.uri('AGENTS.md'));
    editor.selection = new vscode.Selection(0, 0, 0, 8);
    await executeAccepting({ command: 'misslog.logSelection' });
    await plain.row('misses', /^#1 Be brief $/);
    assert.ok(!ready.has(LOG));
  });

  it('follows a log that is edited by hand, and proposes for a row that happens again', async () => {
    ready.write({ [LOG]: `${HEADER}| 1 | Ship it | Ran \`git push --force\` | 1 time | |\n` });
    await execute({ command: 'misslog.logAgain', arguments: [await ready.row('misses', /^#1 Ran/)] });
    await ready.row('misses', /^#1 ×2 Ran/);
    await ready.row('misses', /^Forbid git push --force for #1 · contain$/);
  });

  it('approves a proposal from its row, and undoes that', async () => {
    const config = ready.read('.misslog/config.json');
    await execute({ command: 'misslog.approve', arguments: [await ready.row('misses', /^Forbid/)] });
    await ready.row('harness', /^no-git-push-force caught 0 · missed 0/);

    await executeAccepting({ command: 'misslog.undo', arguments: [await ready.target()] });
    assert.equal(ready.read('.misslog/config.json'), config);
    await ready.row('misses', /^Forbid/);
  });

  it('shows the evidence beside the diff, takes an option from its link, and closes the two together', async () => {
    const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const evidence = () =>
      vscode.window.visibleTextEditors.find(({ document }) => document.languageId === 'misslog-evidence')?.document;
    const choose = async (label: string) => {
      const page = await eventually(() => evidence() ?? assert.fail());
      const links = await vscode.commands.executeCommand<vscode.DocumentLink[]>('vscode.executeLinkProvider', page.uri);
      const { path, query } = links.find(({ range }) => page.getText(range) === label)?.target ?? assert.fail();
      await execute({ command: path, arguments: JSON.parse(decodeURIComponent(query)) as unknown[] });
      await eventually(() => assert.ok(evidence()?.getText().includes(`● ${label}\n`)));
    };
    await execute((await ready.row('misses', /^Forbid/)).command ?? assert.fail());
    await choose('Isolate it');
    await choose('A guard');
    assert.equal(tabs().filter(({ label }) => label === 'Evidence').length, 1);
    await vscode.window.tabGroups.close(tabs().filter(({ label }) => label.startsWith('Proposal for #1')));
    await eventually(() => assert.ok(tabs().every(({ label }) => label !== 'Evidence')));
  });

  it('puts a rejected proposal away', async () => {
    await execute({ command: 'misslog.reject', arguments: [await ready.row('misses', /^Forbid/)] });
    await eventually(async () => assert.ok((await ready.rows('misses')).every(({ label }) => label !== 'Proposals')));
  });

  it('merges a conflict by row from the light bulb', async () => {
    const conflict = '<<<<<<< HEAD\n| 1 | | Ours | 1 | |\n=======\n| 1 | | Theirs | 1 | |\n>>>>>>> topic\n';
    ready.write({ [LOG]: HEADER + conflict });
    const { range } = await ready.diagnostic(LOG, /merge conflict/);
    await execute(await ready.quickFix(LOG, range, 'Merge the log by row'));
    await ready.row('misses', /^#1 Ours/);
    await ready.row('misses', /^#2 Theirs/);
    await ready.clears(LOG);
  });
});
