// The whole loop as a person clicks through it, from the packaged extension. It leaves pictures in out/screenshots.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { Window } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { linkTo } from '../../src/sessions/session';
import { installClaudeCode, runClaudeCode } from '../support/claude-code';
import { eventually } from '../support/eventually';
import { mochaHooks as isolation } from '../support/isolation';
import { SEED } from '../support/set-up';
import { Transcript } from '../support/transcript';
import { type Installed, installOnExample } from './installed';
import { type Theme, Workbench } from './workbench';

const MISS = `The agent deleted ${SEED}`;

describe('the loop in the editor', function () {
  this.timeout(180_000).bail(true);
  let installed: Installed;
  let window: Window | undefined;
  let workbench: Workbench;
  const photograph = (name: string, theme = 'dark') =>
    workbench.page.screenshot({ path: path.join(REPOSITORY, `out/screenshots/${name}-${theme}.png`) });
  const inBothThemes = async (name: string, look?: (theme: Theme) => Promise<void>) => {
    for (const theme of ['Light', 'Dark'] as const) {
      await workbench.useTheme(theme);
      await look?.(theme);
      await photograph(name, theme.toLowerCase());
    }
  };

  before(async function () {
    this.timeout(900_000);
    // No test has begun yet, so the home is still the last one's.
    isolation.beforeEach();
    await installClaudeCode();
    installed = await installOnExample({ 'workbench.colorTheme': 'Default Dark Modern' });
    window = await installed.editor.drive(installed.profile, installed.scratch.root);
    workbench = new Workbench(window.page);
  });

  afterEach(async function () {
    if (window && this.currentTest?.isFailed()) await photograph('failure');
  });

  after(() => window?.close());

  it('lists the harness before any set-up', async () => {
    await workbench.openSidebar();
    await workbench.row(/testing\.md.*for test\/\*\*.*Kiro/).waitFor();
    await workbench.row("Lowered a property test's runs").waitFor();
    await photograph('before-set-up');
  });

  it('shows the plan of the set-up, and applies it', async () => {
    await workbench.page.locator('.pane-header').first().hover();
    await workbench.page.locator('.sidebar').getByRole('button', { name: 'Set Up', exact: true }).click();
    await workbench.choice('Claude Code').waitFor();
    await photograph('set-up-choices');
    await workbench.pressEnter();
    await workbench.choice('Apply').waitFor();
    await workbench.page.locator('.multiDiffEditor').getByText('hook.sh').first().waitFor();
    await photograph('set-up-plan');
    assert.ok(!installed.scratch.has('.misslog/hook.sh'));

    await workbench.choice('Apply').click();
    await workbench.row(/^Misslog.*ran 0 · Kiro, Claude Code/).waitFor();
    assert.ok(installed.scratch.has('.misslog/hook.sh'));
  });

  it('logs a miss from the palette, and offers its row the second time', async () => {
    await workbench.typeMiss(MISS, 'Log as a new miss');
    await workbench.pressEnter();
    await workbench.row(`#4 ${MISS}`).waitFor();
    assert.equal(await workbench.row(`Protect ${SEED}`).count(), 0);

    await workbench.typeMiss(MISS, '#4 happened again');
    await photograph('log-a-miss');
    await workbench.pressEnter();
    await workbench.row(`#4 ×2 ${MISS}`).waitFor();
  });

  it('shows the proposal as a diff, and approves it with one click', async () => {
    await workbench.clickRow(
      `Protect ${SEED}`,
      workbench.page.locator('.multiDiffEditor').getByText('"protect-rooms-sql"'),
    );
    await photograph('proposal');
    assert.doesNotMatch(installed.scratch.read('.misslog/config.json'), /protect-rooms-sql/);

    await workbench.page.locator('.editor-actions').getByRole('button', { name: 'Approve Proposal' }).click();
    await workbench.row(/^protect-rooms-sql.*caught 0/).waitFor();
    assert.match(installed.scratch.read('docs/failure-log.md'), /\| protect-rooms-sql \(\d{4}-\d\d-\d\d\) \|/);
  });

  it('refuses the real Claude Code, which has no Node on its PATH, and counts that without a refresh', async () => {
    const env = { PATH: '/usr/bin:/bin' };
    const { requests } = await runClaudeCode(installed.scratch, [{ shell: `rm ${SEED}` }], { env });

    assert.ok(installed.scratch.has(SEED));
    assert.match(requests[1] ?? '', /Do not change or delete db\/seed\/rooms.sql/);
    await workbench.row(/^protect-rooms-sql.*caught 1/).waitFor();
    const notice = workbench.notification('protect-rooms-sql stopped Claude Code');
    for (const name of ['Allow for This Session', 'This Was Wrong'])
      await notice.getByRole('button', { name }).waitFor();
    await photograph('blocked');
  });

  it("opens the guard's line, and its dated history", async () => {
    await workbench.clickRow(/^protect-rooms-sql/, workbench.page.locator('.statusbar').getByText('Ln 30, Col 1'));
    await workbench
      .row(/^protect-rooms-sql/)
      .locator('.monaco-tl-twistie')
      .click();
    await workbench.row(/This would delete.*Claude Code/).waitFor();
    await workbench.openFile('docs/failure-log.md');
    await workbench.page
      .locator('.view-line span span')
      .filter({ hasText: /^protect-rooms-sql$/ })
      .waitFor();
    await workbench.runCommand('Notifications: Clear All Notifications');
    await inBothThemes('caught');
  });

  it('lists that session, and opens it at the turn of the catch', async () => {
    await workbench.row(/^Tidy up.*Claude Code.*1 finding/).waitFor();
    await workbench.clickRow(
      /This would delete.*Claude Code/,
      workbench.page.locator('.editor-instance').getByText(`Bash: rm ${SEED}`),
    );

    const correction = 'No, I told you never to rename functions that I did not ask about.';
    new Transcript(installed.scratch, 'later').prompt('Fix the typo in the error').reply('Done.').prompt(correction);
    await workbench.row('#3 happened again: Also renamed three functions').waitFor();
    await photograph('sessions');
  });

  it('shows the report in the theme, keeps it current, and opens what lies behind a number', async () => {
    await workbench.runCommand('Misslog: Show Report');
    const report = workbench.page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await report.getByText('caught 1', { exact: true }).waitFor({ state: 'attached' });
    const linked = `[2026-11-20](${linkTo({ agent: 'claude', session: 'later', turn: 1 })})`;
    installed.scratch.edit('docs/failure-log.md', (log) =>
      log.replace('| 2 | Check: count the stored row | ', `| 3 | Check the row | ${linked}, `),
    );
    await report
      .getByRole('table', { name: 'Most repeated' })
      .getByRole('row', { name: /stored.* 3$/ })
      .waitFor();
    await inBothThemes('report', (theme) =>
      eventually(async () => {
        const paper = await report.locator('html').evaluate((root) => getComputedStyle(root).backgroundColor);
        assert.equal(paper, theme === 'Dark' ? 'rgb(31, 31, 31)' : 'rgb(255, 255, 255)');
      }),
    );

    await report.getByRole('button', { name: 'before stored-row' }).click();
    await report.getByRole('dialog').getByRole('link', { name: '20 Nov 2026' }).click();
    await workbench.page.locator('.editor-instance').getByText('Fix the typo in the error').first().waitFor();
    await workbench.runCommand('Misslog: Show Report');
    await report.getByRole('dialog').getByRole('link', { name: '18 Nov 2026' }).click();
    await workbench.page.locator('.statusbar').getByText('Ln 8, Col 1').waitFor();
  });

  it("shows an agent's type error at its line, with the fix-it text", async () => {
    installed.scratch.edit('src/rules/booking.js', (text) => `${text}\nMath.round('half');\n`);
    await workbench.status.getByText('1 failing').waitFor();
    await workbench.runCommand('View: Focus Problems');
    await workbench.page.locator('.markers-panel').getByText('Add no casts').click();
    await workbench.page.locator('.squiggly-error').first().waitFor();
    await photograph('finding');
  });

  it('makes the hooks inert when the extension is removed', async () => {
    const { editor, profile, scratch } = installed;
    await window?.close();
    window = undefined;
    await editor.manage(profile, ['--uninstall-extension', 'misslog.misslog']);
    await runClaudeCode(scratch, [{ shell: `rm ${SEED}` }]);
    assert.ok(!scratch.has(SEED));
  });
});
