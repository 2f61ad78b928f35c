import type { Locator, Page } from 'playwright-core';
import { eventually } from '../support/eventually';

export type Theme = 'Dark' | 'Light';

/** The editor's window, in the words of someone who uses it. */
export class Workbench {
  constructor(readonly page: Page) {
    page.setDefaultTimeout(45_000);
  }

  get status(): Locator {
    return this.page.locator('[id="misslog.misslog.misslog.status"]');
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-box input');
  }

  async openSidebar(): Promise<void> {
    await this.page.locator('.activitybar').getByRole('tab', { name: 'Misslog' }).click();
    const { x = 0, width = 0 } = (await this.page.locator('.part.sidebar').boundingBox()) ?? {};
    await this.page.mouse.move(x + width, 400);
    await this.page.mouse.down();
    await this.page.mouse.move(x + 440, 400);
    await this.page.mouse.up();
  }

  async useTheme(theme: Theme): Promise<void> {
    await this.runCommand('Preferences: Color Theme');
    await this.page.getByPlaceholder('Select Color Theme').fill(`${theme} Modern`);
    await this.choice(`${theme} Modern`).click();
    await this.quickInput.waitFor({ state: 'hidden' });
    await this.page.locator(`.monaco-workbench.${theme === 'Dark' ? 'vs-dark' : 'vs'}`).waitFor();
  }

  row(text: string | RegExp): Locator {
    return this.page.locator('.sidebar').getByRole('treeitem').filter({ hasText: text });
  }

  choice(text: string | RegExp): Locator {
    return this.page.locator('.quick-input-list .monaco-list-row').filter({ hasText: text }).first();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast').filter({ hasText: text });
  }

  async runCommand(title: string): Promise<void> {
    // The palette lists what is enabled as it opens, and a command may be enabled only a moment later.
    await eventually(async () => {
      if (await this.quickInput.isVisible()) await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.quickInput.fill(`>${title}`);
      await this.choice(title).waitFor({ timeout: 5000 });
    });
    await this.choice(title).click();
  }

  clickRow(text: string | RegExp, effect: Locator): Promise<void> {
    return this.clickUntil(text, this.row(text), effect);
  }

  pressOnRow(text: string | RegExp, button: string, effect: Locator): Promise<void> {
    return this.clickUntil(text, this.row(text).getByRole('button', { name: button }), effect);
  }

  /** The editor drops a click that falls into a refresh of the view, and a person then clicks again. */
  private async clickUntil(row: string | RegExp, target: Locator, effect: Locator): Promise<void> {
    await this.row(row).waitFor();
    await eventually(async () => {
      if (await effect.isVisible()) return;
      if (await this.quickInput.isVisible()) await this.page.keyboard.press('Escape');
      await this.row(row).hover({ timeout: 5000 });
      await target.click({ timeout: 5000 });
      await effect.waitFor({ timeout: 15_000 });
    }, 90);
  }

  /** The editor draws a link anew under the pointer, so the click goes to its place and not to its element. */
  followLink(text: string | RegExp, effect: Locator): Promise<void> {
    const { keyboard, mouse } = this.page;
    const link = this.page.locator('.detected-link, .detected-link-active').filter({ hasText: text }).first();
    return eventually(async () => {
      if (await effect.isVisible()) return;
      const { x = 0, y = 0, width = 0, height = 0 } = (await link.boundingBox({ timeout: 5000 })) ?? {};
      await keyboard.down('ControlOrMeta');
      await mouse.click(x + width / 2, y + height / 2);
      await keyboard.up('ControlOrMeta');
      await effect.waitFor({ timeout: 15_000 });
    }, 90);
  }

  async openFile(file: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.quickInput.fill(file);
    await this.choice(file.replace(/.*\/|:.*/g, '')).click();
  }

  /** Types what happened, and waits until Enter would take the expected choice. */
  async typeMiss(what: string, expected: string): Promise<void> {
    await this.runCommand('Misslog: Log a Miss');
    await this.page.getByPlaceholder('What happened?').fill(what);
    await this.page.locator('.quick-input-list .monaco-list-row.focused').filter({ hasText: expected }).waitFor();
  }

  pressEnter(): Promise<void> {
    return this.page.keyboard.press('Enter');
  }
}
