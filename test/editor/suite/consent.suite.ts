import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { setJson } from '../../../src/project/jsonc-edit';
import { eventually } from '../../support/eventually';
import { execute, executeAccepting, OpenedFolder, statusReads } from './opened-folder';

const CONFIG = '.misslog/config.json';

describe('the config in the editor', () => {
  const ready = new OpenedFolder('ready');
  const addCheck = (id: string, run: string) =>
    ready.edit(CONFIG, (text) => setJson(text, ['checks', id], { run, on: ['save'], files: ['src/**'] }));

  it('holds back a command that came from outside, until it is accepted', async () => {
    addCheck('pulled', 'echo > pulled.txt');
    const { range } = await ready.diagnostic(CONFIG, /new check "pulled"/);
    await statusReads('$(bell-dot) Misslog: 1 to accept');
    await ready.type('src/app.js', '1', '1; // BUG');
    await ready.diagnostic('src/app.js', /BUG/);
    assert.ok(!ready.has('pulled.txt'));

    await executeAccepting(await ready.quickFix(CONFIG, range, 'Review and accept the config'));
    await ready.clears(CONFIG);
    await ready.type('src/app.js', '; // BUG', '');
    await eventually(() => assert.ok(ready.has('pulled.txt')));
  });

  it("accepts what the person types and saves, and not an agent's change beside it", async () => {
    addCheck('sneaked', 'echo > sneaked.txt');
    await ready.diagnostic(CONFIG, /new check "sneaked"/);
    await ready.type(CONFIG, 'pulled.txt', 'typed.txt');
    const { repository } = await ready.target();
    await eventually(() => assert.equal(repository.state?.rules.checks.get('pulled')?.run, 'echo > typed.txt'));
    assert.deepEqual(
      repository.state?.rules.waiting.map(({ id }) => id),
      ['sneaked'],
    );
  });

  it('can cancel a running check', async () => {
    await ready.type(CONFIG, 'echo > sneaked.txt', 'echo > started.txt; sleep 100');
    const target = { ...(await ready.target()), check: 'sneaked' };
    const running = execute({ command: 'misslog.runChecks', arguments: [target] });
    await eventually(() => assert.ok(ready.has('started.txt')));
    await statusReads('$(sync~spin) Misslog');

    await execute({ command: 'misslog.cancelChecks', arguments: [target] });
    await running;
    assert.equal(target.repository.state?.results.has('sneaked'), false);
  });

  it('names the place and cause of a mistake, and keeps the rest working', async () => {
    await ready.type(CONFIG, '"kind": "paths"', '"kind": "path"');
    const { range } = await ready.diagnostic(CONFIG, /Guard "seed": "kind" must be "paths"/);
    assert.match(ready.read(CONFIG).split('\n')[range.start.line] ?? '', /"kind": "path"/);
    await ready.row('harness', /^bugs /);
  });

  it('completes from the schema', async () => {
    const document = await vscode.workspace.openTextDocument(ready.uri(CONFIG));
    const position = document.positionAt(document.getText().indexOf('"path"') + 1);
    await eventually(async () => {
      const provide = 'vscode.executeCompletionItemProvider';
      const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(provide, document.uri, position);
      assert.deepEqual(
        items.map(({ label }) => label),
        ['"keep-checks"', '"keep-tests"', '"paths"'],
      );
    });
    await ready.type(CONFIG, '"kind": "path"', '"kind": "paths"');
    await ready.clears(CONFIG);
  });
});
