// The whole loop from the packaged extension, led by its walkthrough. `npm run test:release` runs it.
import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import path from 'node:path';
import { chooseEditor } from '../../scripts/editor/choose-editor';
import { createProfile, type Window } from '../../scripts/editor/editor';
import { REPOSITORY, VSIX } from '../../scripts/tool-cache';
import { quoteForSh } from '../../src/shell/quote';
import { Workbench } from '../editor/workbench';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';
import {
  assertRefusesTheMiss,
  assertSendsBackTheBug,
  GUARD,
  MISS,
  PYTHON,
  replyToTheMiss,
  TYPESCRIPT,
} from './projects';
import { putToolsOnPath } from './real-tools';
import { assertOnlyConfigAndLogAreLeft } from './whole-loop';

for (const [sample, theme] of [
  [PYTHON, 'Dark'],
  [TYPESCRIPT, 'Light'],
] as const) {
  describe(`the .vsix in a fresh profile, on a ${sample.language} project`, function () {
    this.timeout(900_000);
    let window: Window | undefined;
    const photograph = (name: string) =>
      window?.page.screenshot({ path: path.join(REPOSITORY, `out/screenshots/${name}-${theme.toLowerCase()}.png`) });

    afterEach(async function () {
      if (this.currentTest?.isFailed()) await photograph('failure');
      await window?.close();
    });

    it('runs the whole loop', async () => {
      await putToolsOnPath();
      const [editor, scratch] = [await chooseEditor('test'), Scratch.repository(sample.files)];
      // The editor asks a login shell for PATH, which some systems set anew.
      scratch.write({ '~/.profile': `export PATH=${quoteForSh(process.env.PATH ?? '')}\n` });
      const profile = await createProfile(homedir(), { 'workbench.colorTheme': `Default ${theme} Modern` });
      await editor.manage(profile, ['--install-extension', VSIX]);
      window = await editor.drive(profile, scratch.root);
      const { page } = window;
      // A narrower editor hides the pictures.
      await page.setViewportSize({ width: 1600, height: 900 });
      const workbench = new Workbench(page);
      const step = (id: string) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
      // In a fresh profile, the editor may show its own walkthrough first.
      const showWalkthrough = () =>
        eventually(async () => {
          if (await step('log').isVisible()) return;
          await workbench.runCommand('Welcome: Open Walkthrough');
          await workbench.choice('Get Started with Misslog').click({ timeout: 10_000 });
          await step('log').waitFor({ timeout: 10_000 });
        }, 90);
      const follow = async (id: string) => {
        await showWalkthrough();
        await step(id).locator('.step-title').click();
        await step(id).locator('.monaco-button').hover();
        await page.frameLocator('iframe.webview').frameLocator('#active-frame').locator(`svg#${id}`).waitFor();
        await photograph(`walkthrough-${id}`);
        await step(id).locator('.monaco-button').click();
      };
      const ticked = async (id: string) => {
        await showWalkthrough();
        await step(id).locator('.codicon.complete').waitFor();
      };

      await workbench.openSidebar();
      await workbench.row('CLAUDE.md').waitFor();

      for (const [id, choice] of [
        ['log', 'Log as a new miss'],
        ['repeat', '#1 happened again'],
      ] as const) {
        await follow(id);
        await page.getByPlaceholder('What happened?').fill(MISS);
        await workbench.choice(choice).click();
        await ticked(id);
      }

      await follow('approve');
      await workbench.choice('Protect').click();
      await page.locator('.editor-actions').getByRole('button', { name: 'Approve Proposal' }).click();
      await workbench.row(new RegExp(`^${GUARD}.*caught 0`)).waitFor();
      await ticked('approve');
      await assertRefusesTheMiss(scratch);
      await workbench.row(new RegExp(`^${GUARD}.*caught 1`)).waitFor();

      await follow('checks');
      await workbench.choice(sample.check).waitFor();
      await workbench.pressEnter();
      await workbench.choice('Run each check once').click();
      await workbench.choice('Apply').click();
      await ticked('checks');
      await workbench.row(/^(?:tests|types)(?!.*waits).*caught 0/).waitFor();
      await assertSendsBackTheBug(scratch, sample);

      await follow('review');
      await workbench.row(/^Review.*decide/).waitFor();
      await ticked('review');

      await workbench.runCommand('Misslog: Undo a Change');
      await workbench.choice('Protect').click();
      await eventually(async () => assert.equal(await replyToTheMiss(scratch), ''));
      await workbench.runCommand('Misslog: Remove Hooks');
      await eventually(() => assertOnlyConfigAndLogAreLeft(scratch));

      await page.locator('.activitybar').getByRole('tab', { name: 'Extensions' }).click();
      await page.locator('.extension-list-item').filter({ hasText: 'Misslog' }).first().click();
      const readme = page.frameLocator('iframe.webview >> visible=true').frameLocator('#active-frame');
      await readme.getByRole('heading', { name: 'Misslog', exact: true }).waitFor();
      await photograph('extension-page');
      assert.equal(await readme.locator('img:not([src^="https:"]), a[href$=".md"]:not([href^="https:"])').count(), 0);
    });
  });
}
