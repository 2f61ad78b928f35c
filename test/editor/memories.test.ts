// The Memories view, lessons and search, from the packaged extension. It leaves pictures in out/screenshots.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { Window } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { type EmbeddingServer, serveEmbeddings } from '../support/embedding-server';
import { eventually } from '../support/eventually';
import { mochaHooks as isolation } from '../support/isolation';
import { claudeMemory } from '../support/memories';
import type { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';
import { installOnExample } from './installed';
import { Workbench } from './workbench';

describe('memories and lessons in the editor', function () {
  this.timeout(180_000).bail(true);
  let scratch: Scratch;
  let window: Window | undefined;
  let workbench: Workbench;
  let file: string;
  let server: EmbeddingServer | undefined;
  const photograph = (name: string) =>
    workbench.page.screenshot({ path: path.join(REPOSITORY, `out/screenshots/${name}.png`) });
  const shown = (text: RegExp) => workbench.page.locator('.editor-instance').getByText(text).first();
  const title = (text: string) => workbench.page.locator('.quick-input-title').filter({ hasText: text });

  before(async function () {
    this.timeout(900_000);
    isolation.beforeEach();
    server = await serveEmbeddings();
    const { editor, profile, ...installed } = await installOnExample({ 'misslog.embeddingModel': 'ollama:topics' });
    ({ scratch } = installed);
    file = claudeMemory(scratch, 'dates', 'Store dates in UTC.');
    claudeMemory(scratch, 'seeding', 'Seed with `npm run db:seed` first.');
    window = await editor.drive({ ...profile, env: { ...profile.env, OLLAMA_HOST: server.url } }, scratch.root);
    workbench = new Workbench(window.page);
    await workbench.openSidebar();
    await workbench.page.locator('.pane-header').filter({ hasText: 'Harness' }).locator('.title').click();
  });

  afterEach(async function () {
    if (window && this.currentTest?.isFailed()) await photograph('failure-memories');
  });

  after(() => {
    server?.close();
    return window?.close();
  });

  it('marks what is new until all of it is reviewed together', async () => {
    await workbench.row(/seeding.*new · stale · Claude Code/).waitFor();
    await workbench.runCommand('Misslog: Review All Changed Memories');
    await shown(/Store\sdates\sin\sUTC/).waitFor();
    await workbench.notification('2 memories changed').getByRole('button', { name: 'Mark as Reviewed' }).click();
    await workbench.row(/dates(?!.*new).*Claude Code/).waitFor();
  });

  it('sees a change as it is made, and opens it against the reviewed version', async () => {
    claudeMemory(scratch, 'dates', 'Store dates in ISO form.');
    new Transcript(scratch)
      .prompt('Remember the ISO form')
      .call('Write', { file_path: scratch.path(file), content: scratch.read(file) });
    await workbench.clickRow(/dates.*changed/, workbench.page.getByRole('tab', { name: /version 1 ↔ 2/ }));
    await workbench
      .row(/seeding/)
      .locator('.monaco-tl-twistie')
      .click();
    await workbench.row('a script that the project does not have').waitFor();
    await photograph('memory-diff');
  });

  it('goes to the turn that wrote it', async () => {
    await workbench.row(/^Remember the ISO form/).waitFor();
    await workbench.pressOnRow(/dates.*changed/, 'Go to the Turn', shown(/Remember\sthe\sISO\sform/));
  });

  it('promotes it through a proposal', async () => {
    await workbench.pressOnRow(/dates.*changed/, 'Promote Memory to Steering', shown(/From\sthe\smemory/));
    await photograph('memory-promoted');
    await workbench.page.locator('.editor-actions').getByRole('button', { name: 'Approve Proposal' }).click();
    await workbench.row(/dates.*repeats steering/).waitFor();
    assert.match(scratch.read('AGENTS.md'), /- Store dates in ISO form\.\n$/);
  });

  it('deletes it, and undoes that', async () => {
    await workbench.runCommand('Misslog: Delete Memory');
    await workbench.choice('dates').click();
    await workbench.row(/dates.*deleted/).waitFor();
    assert.ok(!scratch.has(file));
    await workbench.notification('Delete the memory').getByRole('button', { name: 'Undo' }).click();
    await eventually(() => assert.match(scratch.read(file), /ISO form/));
  });

  it('compares two versions, and restores the first', async () => {
    await workbench.runCommand('View: Close All Editors');
    await workbench.runCommand('Misslog: Compare Versions of a Memory');
    await workbench.choice('dates').click();
    await workbench.choice('Version 1').click();
    await workbench.page.getByPlaceholder('…with which?').waitFor();
    await workbench.choice('Version 2').click();
    await workbench.page.getByRole('tab', { name: /version 1 ↔ 2/ }).waitFor();

    await workbench.runCommand('Misslog: Restore a Version of a Memory');
    await workbench.choice('dates').click();
    await workbench.choice('Version 1').click();
    await eventually(() => assert.match(scratch.read(file), /Store dates in UTC/));
  });

  it('logs one as a miss', async () => {
    await workbench.runCommand('Misslog: Log Memory as a Miss');
    await workbench.choice('seeding').click();
    await eventually(() =>
      assert.match(scratch.read('docs/failure-log.md'), /Had to be told: seeding.*npm run db:seed/),
    );
  });

  it('refuses a secret, records a fact, and offers the skill', async () => {
    scratch.write({ '.misslog/memory/quarantine/round.md': 'Round each invoice once\n' });
    await workbench.runCommand('Notifications: Clear All Notifications');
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
