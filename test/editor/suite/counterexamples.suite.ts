import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { PROPERTY_CHECK, PROPERTY_FILES, PROPERTY_TEST } from '../../counterexamples/failing-property';
import { execute, executeAccepting, OpenedFolder } from './opened-folder';

describe('counterexamples in the editor', () => {
  it('are kept from the light bulb, shown, and undone', async () => {
    const fresh = new OpenedFolder('fresh');
    const target = await fresh.target();
    fresh.write({ ...PROPERTY_FILES, '.misslog/config.json': { version: 1, checks: { properties: PROPERTY_CHECK } } });
    await fresh.misslog('accept', '--yes');
    await fresh.row('harness', /^properties /);
    await execute({ command: 'misslog.runChecks', arguments: [{ ...target, check: 'properties' }] });
    const { range } = await fresh.diagnostic(PROPERTY_TEST, /^fits: Property failed for \[10\]/);
    await execute(await fresh.quickFix(PROPERTY_TEST, range, 'Keep this input as a test'));

    const { document, selection } = vscode.window.activeTextEditor ?? assert.fail();
    assert.match(document.lineAt(selection.active.line).text, /^test\('fits: counterexample \w+'/);
    assert.match(fresh.read(PROPERTY_TEST), /const n = 10;/);

    await executeAccepting({ command: 'misslog.undo', arguments: [target] });
    assert.equal(fresh.read(PROPERTY_TEST), PROPERTY_FILES[PROPERTY_TEST]);
  });
});
