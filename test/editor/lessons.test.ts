import assert from 'node:assert/strict';
import path from 'node:path';
import type { Window } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { type EmbeddingServer, serveEmbeddings } from '../support/embedding-server';
import { mochaHooks as isolation } from '../support/isolation';
import type { Scratch } from '../support/scratch';
import { installOnExample } from './installed';
import { Workbench } from './workbench';

describe('lessons and search in the editor', function () {
  this.timeout(180_000);
  let scratch: Scratch;
  let server: EmbeddingServer | undefined;
  let window: Window | undefined;
  let workbench: Workbench;
  const photograph = (name: string) =>
    workbench.page.screenshot({ path: path.join(REPOSITORY, `out/screenshots/${name}.png`) });
  const title = (text: string | RegExp) => workbench.page.locator('.quick-input-title').filter({ hasText: text });

  before(async function () {
    this.timeout(900_000);
    // No test has begun yet, so the home is still the last one's.
    isolation.beforeEach();
    server = await serveEmbeddings();
    const { editor, profile, ...installed } = await installOnExample({ 'misslog.embeddingModel': 'ollama:topics' });
    scratch = installed.scratch.write({ '.misslog/memory/quarantine/round.md': 'Round each invoice once\n' });
    window = await editor.drive({ ...profile, env: { ...profile.env, OLLAMA_HOST: server.url } }, scratch.root);
    workbench = new Workbench(window.page);
    await workbench.status.waitFor();
  });

  afterEach(async function () {
    if (window && this.currentTest?.isFailed()) await photograph('failure-lessons');
  });

  after(() => {
    server?.close();
    return window?.close();
  });

  it('refuses a secret, records a fact, and offers the skill', async () => {
    await workbench.runCommand('Misslog: Record a Lesson');
    await title('Record a Lesson').waitFor();
    await workbench.quickInput.fill('Use DB_PASSWORD=hunter22');
    await workbench.page.getByText('It seems to hold a secret').first().waitFor();
    await workbench.quickInput.fill('Deploy on Mondays');
    await workbench.pressEnter();
    await workbench.notification('That is the first lesson').getByRole('button', { name: 'Add the Skill' }).click();
    await workbench.choice('Apply').click();
    await workbench.notification('Done: Add the skill').waitFor();
    assert.match(scratch.git('status', '--porcelain', '-uall'), /consult-lessons\/SKILL\.md/);
    assert.ok(scratch.has('.misslog/memory/lessons/deploy-on-mondays.md'));
  });

  it('releases a lesson, and finds it by meaning', async () => {
    await workbench.runCommand('Misslog: Release from Quarantine');
    await workbench.choice('Round each invoice').click();
    await workbench.choice('Apply').click();
    await workbench.notification('Done: Release').waitFor();
    await workbench.runCommand('Misslog: Search Memories');
    await title('Search Memories').waitFor();
    await workbench.quickInput.fill('payment');
    await title('by Meaning').waitFor();
    await workbench.choice('Round each invoice').waitFor();
  });

  it('goes by text once the server is gone, and opens a miss at its row', async () => {
    server?.close();
    await workbench.quickInput.fill('lowering propert');
    await title('Ollama is not running').waitFor();
    await photograph('search');
    await workbench.choice("Lowered a property test's runs").click();
    const line =
      scratch
        .read('docs/failure-log.md')
        .split('\n')
        .findIndex((row) => row.includes('Lowered a')) + 1;
    await workbench.page.getByText(`Ln ${line}, Col 1`).waitFor();
  });
});
