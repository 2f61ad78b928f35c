// The report's page in a real browser. It leaves pictures in out/screenshots.
import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { longHistory } from '../../bench/long-history';
import { openBrowser } from '../../scripts/editor/chromium';
import { createProfile } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { dayOf } from '../../src/project/dates';
import { reportDocument } from '../../src/report/document';
import { reportReader } from '../../src/report/report';
import { serveReport } from '../../src/report/serve-report';
import { turnLinkOf } from '../../src/sessions/session';
import { DAY_MS } from '../../src/turns/session-files';
import { runOf, storeRun } from '../support/eval-runs';
import { mochaHooks as isolation } from '../support/isolation';
import { Scratch } from '../support/scratch';

const DIST = path.join(REPOSITORY, 'dist');
const MARKUP = '</script><!--<script><img src=x onerror=alert(1)> [run](command:workbench.action.quit)';

const daysAgo = (days: number) => dayOf(new Date(Date.now() - days * DAY_MS));
const logWith = (what: string, ...seen: number[]) => ({
  'docs/failure-log.md': `| # | Request | What happened | Times | Fix direction | Seen | Mechanism |\n|---|---|---|---|---|---|---|
| 1 | | ${what} | ${seen.length} | | ${seen.map(daysAgo).join(', ')} | AGENTS.md (${daysAgo(15)}) |\n`,
  'AGENTS.md': 'Be brief.\n',
});

async function writePage(scratch: Scratch): Promise<string> {
  const report = await reportReader(scratch.project, {})();
  return scratch.write({ '../report.html': reportDocument(DIST, 'none', report) }).path('../report.html');
}

describe("the report's page", function () {
  this.timeout(180_000);
  let page: Page;
  let close: (() => Promise<void>) | undefined;
  let year: { scratch: Scratch; file: string };
  const troubles: string[] = [];
  const open = (file: string) => page.goto(pathToFileURL(file).href);
  const photograph = (name: string) =>
    page.screenshot({ path: path.join(REPOSITORY, `out/screenshots/report-${name}.png`), fullPage: true });
  const focused = () => page.locator(':focus');

  before(async function () {
    this.timeout(900_000);
    isolation.beforeEach();
    const scratch = longHistory({ events: 2000, sessions: 400 });
    await storeRun(scratch.project, runOf({ cancel: 'FFPFFF PPPPPP', held: 'PFFFPF PPFPPP' }));
    year = { scratch, file: await writePage(scratch) };
    ({ page, close } = await openBrowser(await createProfile(homedir())));
    // A breach of the content policy is an error on the console.
    page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
    page.on('pageerror', ({ message }) => troubles.push(message));
    page.on(
      'request',
      (request) => /^file:.*\.html$|^http:\/\/127\.0\.0\.1:/.test(request.url()) || troubles.push(request.url()),
    );
  });

  afterEach(() => assert.deepEqual(troubles.splice(0), []));

  after(() => close?.());

  it('says what to do first where there is nothing to report', async () => {
    await open(await writePage(Scratch.folder()));
    assert.equal(await page.locator('h1').innerText(), 'Nothing to report yet');
    assert.deepEqual(await page.locator('li h2').allInnerTexts(), ['Set up', 'Log a miss', 'Approve a mechanism']);
    await photograph('empty');
  });

  it("names a mechanism on the timeline, and keeps people's text as text", async () => {
    await open(await writePage(Scratch.folder(logWith(MARKUP, 30, 20, 3))));
    await page.locator('#repeats svg').getByText('AGENTS.md').waitFor();
    await photograph('little');
    await page.getByRole('button', { name: '2 times before AGENTS.md' }).click();
    assert.ok((await page.getByRole('dialog').innerText()).includes(MARKUP));
    assert.equal(await page.locator('img, a[href^="command"]').count(), 0);
  });

  it('keeps the names of items, checks and measures as text, in a file and when served', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const scratch = Scratch.folder({
      'docs/failure-log.md': logWith(MARKUP, 30, 20, 3)['docs/failure-log.md'].replace('AGENTS.md', name),
      'docs/drift-history.md': `| When | Measures |\n|---|---|\n| ${daysAgo(9)} | ${name}: 1 |\n| ${daysAgo(2)} | ${name}: 2 |\n`,
      '.misslog/config.json': { checks: { [name]: { run: 'true' } } },
    });
    const server = await serveReport(scratch.project, DIST, 0);
    try {
      for (const url of [server.url, pathToFileURL(await writePage(scratch)).href]) {
        await page.goto(url);
        for (const section of ['repeats', 'items', 'cost', 'drift'])
          assert.ok((await page.locator(`#${section}`).innerText()).includes(name), section);
        assert.equal(await page.locator('img').count(), 0);
      }
    } finally {
      await server.close();
    }
  });

  it('answers first, marks each mechanism, and has the figures of its charts as tables', async () => {
    await open(year.file);
    assert.equal(await page.locator('h1').innerText(), 'Repeat misses are going down');
    assert.equal(await page.locator('#repeats [aria-label="dot"] path').count(), 18);
    assert.equal(await page.locator('#evals [aria-label="dot"] circle').count(), 4);
    await photograph('much');
    for (const summary of await page.getByText(/as a table$/).all()) await summary.press('Enter');
    const rows = (name: string) => page.getByRole('table', { name }).locator('tbody tr').count();
    assert.ok((await rows('Repeats by week')) >= 52);
    assert.deepEqual([await rows('Always-loaded steering'), await rows('Duplicates')], [3, 52]);
  });

  it('opens the exchanges behind a number by keyboard, and holds none of their text', async () => {
    await open(year.file);
    await page.getByRole('link', { name: /Which items earn their place/ }).press('Enter');
    assert.equal(
      await page.locator('#items h2').evaluate((heading) => getComputedStyle(heading).outlineStyle),
      'solid',
    );
    await page.keyboard.press('Tab');
    const number = await focused().getAttribute('aria-label');
    assert.match(number ?? '', /^[\d.]+ before keep-untracked$/);
    await page.keyboard.press('Enter');
    const link = turnLinkOf((await page.getByRole('dialog').getByRole('link').first().getAttribute('href')) ?? '');
    const folder = `~/.claude/projects/${year.scratch.root.replace(/[^a-z\d]/gi, '-')}`;
    assert.match(year.scratch.read(`${folder}/${link?.session}.jsonl`), /git clean --force/);
    await page.keyboard.press('Escape');
    assert.equal(await focused().getAttribute('aria-label'), number);

    const text = year.scratch.read(year.file);
    assert.deepEqual(
      ['private-argument', 'private plan', year.scratch.root].filter((part) => text.includes(part)),
      [],
    );
  });

  it('runs no script but its own, and reaches no server', async () => {
    await open(year.file);
    const refused = await page.evaluate(`new Promise((resolve) => {
      const directives = [];
      addEventListener('securitypolicyviolation', (event) => directives.push(event.effectiveDirective) === 2 && resolve(directives.sort()));
      document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
      fetch('data:,').catch(() => undefined);
    })`);
    assert.deepEqual([refused, await page.title()], [['connect-src', 'script-src-elem'], 'my app: Misslog report']);
    await open(year.file);
    assert.match(troubles.splice(0).join(), /Content Security Policy/);
  });

  it('follows a dark scheme, fits a narrow window, and prints on white with every item', async () => {
    const paper = () => page.locator('html').evaluate((root) => getComputedStyle(root).backgroundColor);
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 360, height: 700 });
    await open(year.file);
    assert.equal(await paper(), 'rgb(22, 24, 29)');
    assert.ok(await page.locator('html').evaluate((root) => root.scrollWidth <= root.clientWidth));
    await photograph('narrow');

    await page.emulateMedia({ media: 'print' });
    await page.evaluate("dispatchEvent(new Event('beforeprint'))");
    assert.equal(await paper(), 'rgb(255, 255, 255)');
    assert.equal(
      await page
        .getByRole('table', { name: /^Items/ })
        .getByRole('rowheader')
        .count(),
      60,
    );
    await page.emulateMedia({ media: 'screen', colorScheme: 'light' });
  });

  it("takes the editor's colours where it has them", async () => {
    await open(year.file);
    const theme =
      '--vscode-editor-background: #000; --vscode-editor-foreground: #fff; --vscode-contrastBorder: #6fc3df';
    await page.locator('html').evaluate((root, variables) => (root.style.cssText = variables), theme);
    const colours = await page
      .locator('nav a')
      .first()
      .evaluate((card) => {
        const { color, borderTopColor } = getComputedStyle(card);
        return [color, borderTopColor];
      });
    assert.deepEqual(colours, ['rgb(255, 255, 255)', 'rgb(111, 195, 223)']);
  });

  it('dims no text in high contrast, and keeps its marks where the system forces colours', async () => {
    const styleOf = (selector: string, property: 'color' | 'backgroundColor') =>
      page
        .locator(selector)
        .first()
        .evaluate((element, name) => getComputedStyle(element)[name], property);
    await page.setViewportSize({ width: 1100, height: 800 });
    await open(year.file);
    assert.notEqual(await styleOf('.note', 'color'), await styleOf('h1', 'color'));
    await page.evaluate("document.body.className = 'vscode-high-contrast-light'");
    assert.equal(await styleOf('.note', 'color'), await styleOf('h1', 'color'));

    await page.emulateMedia({ forcedColors: 'active', colorScheme: 'dark' });
    await open(year.file);
    for (const mark of ['.tally .good', '.tally .bad', '.legend .bar'])
      assert.doesNotMatch(await styleOf(mark, 'backgroundColor'), /^rgba?\(0, 0, 0/, mark);
    await photograph('forced-colours');
    await page.emulateMedia({ forcedColors: 'none', colorScheme: 'light' });
  });

  it('follows the disk when served, and keeps the scroll, the focus and what is unfolded', async () => {
    const scratch = Scratch.folder(logWith('Was wordy', 30, 20));
    const server = await serveReport(scratch.project, DIST, 0);
    try {
      await page.setViewportSize({ width: 1000, height: 500 });
      await page.goto(server.url);
      await page.getByText('The weeks as a table').click();
      await page.getByRole('button', { name: '0 times after AGENTS.md' }).focus();
      const place = () => focused().evaluate((button) => Math.round(button.getBoundingClientRect().top));
      const before = await place();
      assert.ok(await page.evaluate('scrollY > 0'));

      scratch.write(logWith('Was wordy', 30, 20, 3));
      await page.getByRole('button', { name: '1 time after AGENTS.md' }).waitFor();
      // A window scrolls by whole pixels.
      assert.deepEqual([await focused().innerText(), Math.abs((await place()) - before) <= 1], ['1 time', true]);
      assert.ok(await page.getByRole('table', { name: 'Repeats by week' }).isVisible());
    } finally {
      await server.close();
    }
    await page.getByRole('status').getByText('The server has stopped').waitFor();
    await page.goto('about:blank');
    assert.deepEqual(
      troubles.splice(0).filter((trouble) => !trouble.includes('net::ERR_')),
      [],
    );
  });
});
