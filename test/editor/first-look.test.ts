import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Window } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { Scratch } from '../support/scratch';
import { installOnExample } from './installed';
import { Workbench } from './workbench';

describe('a window of the editor', function () {
  this.timeout(900_000);
  let window: Window | undefined;

  afterEach(() => window?.close());

  it('lists an untrusted folder, and runs nothing in it until it is trusted', async () => {
    const { editor, profile, scratch } = await installOnExample();
    scratch.write({ '.misslog/config.json': { checks: { spy: { run: 'echo > ../check-ran', on: ['save'] } } } });
    await scratch.json('init', '--yes', '--agents', 'kiro');
    rmSync(scratch.path('~/.misslog'), { recursive: true });
    // Git itself runs what a repository's own config names.
    scratch.git('config', 'core.fsmonitor', 'echo > ../git-ran; false');

    window = await editor.drive(profile, scratch.root, { askForTrust: true });
    const workbench = new Workbench(window.page);
    await workbench.openSidebar();
    await workbench.status.locator('.codicon-lock').waitFor();
    scratch.write({ '.kiro/steering/late.md': 'Text\n' });
    await workbench.row('late.md').waitFor();
    await workbench.row("Lowered a property test's runs").waitFor();
    await window.page.screenshot({ path: path.join(REPOSITORY, 'out/screenshots/untrusted.png') });
    assert.deepEqual(
      ['../check-ran', '../git-ran', '~/.misslog'].filter((file) => scratch.has(file)),
      [],
    );

    await workbench.status.click();
    await window.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await workbench.status.locator('.codicon-shield').waitFor();
    await workbench.runCommand('Misslog: Run Checks');
    await workbench.status.locator('.codicon-pass').waitFor();
    assert.ok(scratch.has('../check-ran'));
  });

  it('welcomes a repository without a harness, and sets it up from the button', async () => {
    const { editor, profile } = await installOnExample();
    const scratch = Scratch.repository({ 'README.md': '# Empty\n' });
    window = await editor.drive(profile, scratch.root);
    const workbench = new Workbench(window.page);
    await workbench.openSidebar();
    const button = window.page.locator('.sidebar .welcome-view').getByRole('button', { name: 'Set Up Misslog' });
    await workbench.status.getByText('Set Up Misslog').waitFor();
    await button.waitFor();
    await window.page.screenshot({ path: path.join(REPOSITORY, 'out/screenshots/empty.png') });

    await button.click();
    await workbench.choice('Claude Code').waitFor();
    await workbench.pressEnter();
    await workbench.choice('Apply').click();
    await workbench.row(/^Misslog.*Kiro, Claude Code/).waitFor();
  });
});
