// Proposals as a new user meets them, from the packaged extension. It leaves pictures in out/screenshots.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { Window } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { eventually } from '../support/eventually';
import { mochaHooks as isolation } from '../support/isolation';
import type { Scratch } from '../support/scratch';
import { serve } from '../support/scripted-model';
import { Transcript } from '../support/transcript';
import { installOnExample } from './installed';
import { Workbench } from './workbench';

const CONFIG = '.misslog/config.json';

describe('proposals in the editor', function () {
  this.timeout(180_000).bail(true);
  let scratch: Scratch;
  let window: Window | undefined;
  let workbench: Workbench;
  let model: Awaited<ReturnType<typeof serve>> | undefined;
  const answers = [
    'No idea.',
    JSON.stringify({ route: 'guide', reason: 'A habit.', rule: { text: 'Keep old names.' } }),
  ];
  const photograph = (name: string) =>
    workbench.page.screenshot({ path: path.join(REPOSITORY, `out/screenshots/${name}.png`) });
  const inDiff = (text: string | RegExp) => workbench.page.locator('.multiDiffEditor').getByText(text).first();
  const inEvidence = (text: RegExp) =>
    workbench.page.locator('[data-mode-id="misslog-evidence"]').getByText(text).first();
  const press = (name: string) => workbench.page.locator('.editor-actions').getByRole('button', { name }).click();

  before(async function () {
    this.timeout(900_000);
    // No test has begun yet, so the home is still the last one's.
    isolation.beforeEach();
    const installed = await installOnExample({ 'workbench.colorTheme': 'Default Dark Modern' });
    scratch = installed.scratch.edit('AGENTS.md', (text) => `${text}- Never force-push.\n- Never edit \`db/seed\`.\n`);
    scratch.commit();
    const session = new Transcript(scratch).prompt('Ship the booking filter');
    for (const command of [
      'npm test',
      'git push -f',
      'git push --force origin main',
      'git status',
      'git push -f origin',
    ])
      session.call('Bash', { command });
    session.reply('Done.');
    model = await serve(({ url }, _body, response) => {
      const message = { content: answers.length > 0 && url === '/api/chat' ? answers.shift() : '' };
      response.end(JSON.stringify({ models: url === '/api/tags' ? [{ name: 'scripted' }] : [], message, done: true }));
    });
    const env = { ...installed.profile.env, OLLAMA_HOST: model.url, LMSTUDIO_HOST: model.url };
    window = await installed.editor.drive({ ...installed.profile, env }, scratch.root);
    workbench = new Workbench(window.page);
  });

  afterEach(async function () {
    if (window && this.currentTest?.isFailed()) await photograph('failure-proposals');
  });

  after(() => {
    model?.close();
    return window?.close();
  });

  it('leads with the rule that was broken, and shows its evidence with the diff', async () => {
    const notice = workbench.notification('This rule in AGENTS.md was broken 3 times. This guard catches all 3.');
    await notice.waitFor();
    await workbench.openSidebar();
    await workbench.row('Broken 3×: Never force-push').waitFor();
    await photograph('first-look');
    await notice.getByRole('button', { name: 'Review' }).click();
    await inDiff('"no-git-push-force"').waitFor();
    await inEvidence(/git\spush\s--force\sorigin\smain/).waitFor();
    await photograph('enforce-rule');
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it('opens a replayed call from the evidence, and from under the row', async () => {
    const session = workbench.page.locator('.editor-instance').getByText('Bash: git status');
    await workbench.followLink(/git\spush\s--force\sorigin\smain/, session);
    await workbench.runCommand('View: Close All Editors');
    await workbench.row('Broken 3×').locator('.monaco-tl-twistie').click();
    await workbench.clickRow(/git push -f origin.*Claude Code/, session);
  });

  it('wires the hooks with one click on the row', async () => {
    await workbench.pressOnRow('Broken 3×', 'Approve Proposal', workbench.row(/^no-git-push-force.*caught 0/));
    assert.match(scratch.read('.claude/settings.json'), /hook\.sh/);
  });

  it("drafts a rule's guard from its light bulb", async () => {
    await workbench.runCommand('Notifications: Clear All Notifications');
    await workbench.openFile('AGENTS.md:8');
    await workbench.page
      .locator('.view-line')
      .getByText(/db\/seed/)
      .click();
    // Editors draw the bulb in different ways, and all open it with this key once it has something to offer.
    await eventually(async () => {
      await workbench.page.keyboard.press('Escape');
      await workbench.page.keyboard.press('ControlOrMeta+.');
      await workbench.page.locator('.action-widget').getByText('Enforce This Rule').waitFor({ timeout: 5000 });
    });
    await photograph('light-bulb');
    await workbench.pressEnter();
    await inDiff('"protect-seed"').waitFor();
    await press('Reject Proposal');
    await workbench.row('Never edit').waitFor({ state: 'detached' });
  });

  it('asks for a missing detail, offers the ways to contain, and lets the draft be edited', async () => {
    await scratch.json('log', "Used another task's database", '--costly');
    await workbench.clickRow('for #4 · one question', workbench.choice('rooms.db'));
    await photograph('question');
    await workbench.choice('rooms.db').click();
    await inDiff('"own-database"').waitFor();
    await press('Edit Proposal');
    await workbench.choice('Isolate it').waitFor();
    await photograph('edit-proposal');
    await workbench.choice('Edit the draft as JSON').click();
    await workbench.page.locator('.editor-instance').getByText('"reason"').waitFor();
    await workbench.page.keyboard.press('ControlOrMeta+f');
    await workbench.page.keyboard.type('own-database');
    await workbench.page.keyboard.press('Escape');
    await workbench.page.keyboard.type('private');
    await workbench.page.keyboard.press('ControlOrMeta+s');
    await inDiff('"private"').waitFor();
    await press('Approve Proposal');
    await workbench.row(/^private.*caught 0/).waitFor();
  });

  it('shows what a model would be sent, keeps the draft after a bad answer, and takes a good one', async () => {
    const askModel = async () => {
      await workbench.pressOnRow('for #3', 'Edit Proposal', workbench.choice('Reword the rule'));
      await workbench.choice('Draft with a model').click();
      await workbench.page
        .locator('.editor-instance')
        .getByText(/Also\srenamed\sthree/)
        .first()
        .waitFor();
      await workbench.choice('scripted').click();
    };
    await scratch.json('log', '--again', '3');
    await askModel();
    await workbench.notification('holds no valid JSON').waitFor();
    await askModel();
    await inDiff(/-\sKeep\sold\snames/).waitFor();
  });

  it('writes nothing, and shows the new draft, where the one that was read no longer stands', async () => {
    scratch.edit('docs/failure-log.md', (text) => text.replace('Also renamed three functions', 'Force-pushed'));
    await press('Approve Proposal');
    await workbench.notification('This is the new draft').waitFor();
    assert.doesNotMatch(scratch.read('AGENTS.md'), /Keep old names/);
  });

  it('undoes the first approval, and keeps the second', async () => {
    await workbench.runCommand('Misslog: Undo a Change');
    await workbench.choice('Forbid git push --force').click();
    await eventually(() => assert.doesNotMatch(scratch.read(CONFIG), /no-git-push-force/));
    assert.match(scratch.read(CONFIG), /"private"/);
    assert.ok(scratch.has('.misslog/hook.sh'));
  });
});
