import assert from 'node:assert/strict';
import { lstatSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { failsWith } from '../support/fails-with';
import { Scratch } from '../support/scratch';
import { workIn } from '../support/work';

const inCleanHome = (scratch: Scratch, agentCommand: string) => workIn(scratch, { agentCommand }, { cleanHome: true });

describe('a clean home', () => {
  it("holds every agent's sign-in for the owner alone, and nothing personal", async () => {
    const signIns = {
      '~/moved/.credentials.json': { claudeAiOauth: { accessToken: 'KEY' }, mcpOAuth: 'PERSONAL' },
      '~/moved/.claude.json': { primaryApiKey: 'KEY', projects: 'PERSONAL' },
      '~/moved/settings.json': Buffer.from(
        '\uFEFF{"env": {"ANTHROPIC_AUTH_TOKEN": "KEY"},\r\n"hooks": "PERSONAL"}',
        'utf16le',
      ),
      '~/.codex/auth.json': { OPENAI_API_KEY: 'KEY' },
      '~/.codex/config.toml': 'profile = "a"\nnotify = ["PERSONAL"]\n[profiles.a]\nmodel = "KEY"\n',
      '~/.gemini/oauth_creds.json': { access_token: 'KEY' },
      '~/.env': 'STRIPE=PERSONAL\r\nGEMINI_API_KEY=KEY\r\n',
      '~/.copilot/config.json': { authTokens: 'KEY', trustedFolders: 'PERSONAL' },
      '~/.config/gh/hosts.yml': 'oauth_token: KEY',
      '~/.config/cursor/auth.json': { accessToken: 'KEY' },
      '~/.kiro/settings/cli.json': { 'chat.defaultModel': 'KEY', 'chat.defaultAgent': 'PERSONAL' },
    };
    const personal = ['moved/CLAUDE.md', '.kiro/steering/a.md', '.cursor/mcp.json', '.misslog/rules.json', '.bashrc'];
    const scratch = Scratch.folder({
      ...signIns,
      ...Object.fromEntries(personal.map((file) => [`~/${file}`, 'PERSONAL'])),
    });
    process.env.CLAUDE_CONFIG_DIR = scratch.path('~/moved');

    const { message } = await inCleanHome(
      scratch,
      'cd; grep -Rl KEY . | wc -l; grep -Rl PERSONAL .; find . -type f ! -perm 600; echo "$CLAUDE_CONFIG_DIR"',
    );
    assert.equal(message, String(Object.keys(signIns).length));
    assert.deepEqual(readdirSync(scratch.path('~/.misslog/working')), []);
  });

  it("keeps what a run writes from the person's settings", async () => {
    const scratch = Scratch.folder({ '~/.claude/settings.json': '{"model": "a"}', '~/.config/kept': '' });
    const command = 'echo {} > ~/.claude/settings.json && mkdir -p "$XDG_CONFIG_HOME" && touch "$XDG_CONFIG_HOME/new"';
    assert.equal((await inCleanHome(scratch, command)).ending, 'done');
    assert.deepEqual(
      [scratch.read('~/.claude/settings.json'), scratch.has('~/.config/new')],
      ['{"model": "a"}', false],
    );
  });

  it("reaches the runtime, toolchains, git and the command's own script, and removes none of them", async () => {
    const script =
      'cat "$MISSLOG_HOME/runtime/version" ~/.rustup/default; git commit -q --allow-empty -m x && echo committed';
    const kept = { '~/.misslog/runtime/version': '1 ', '~/.rustup/default': 'stable ', '~/scripts/agent.sh': script };
    const scratch = Scratch.repository(kept);
    assert.equal((await inCleanHome(scratch, 'sh ~/scripts/agent.sh')).message, '1 stable committed');
    assert.ok(Object.keys(kept).every((file) => scratch.has(file)));
  });

  it("runs a key's command in the person's home", async () => {
    const scratch = Scratch.folder({ '~/.key': 'KEY', '~/.claude/settings.json': { apiKeyHelper: 'cat ~/.key' } });
    const { message } = await inCleanHome(scratch, 'cat ~/.claude/settings.json');
    assert.equal(
      (await inCleanHome(scratch, (JSON.parse(message) as { apiKeyHelper: string }).apiKeyHelper)).message,
      'KEY',
    );
  });

  it('says why a sign-in in the keyring of Codex is missing', async () => {
    const scratch = Scratch.folder({ '~/.codex/config.toml': 'cli_auth_credentials_store = "keyring"' });
    const { error } = await inCleanHome(scratch, 'echo "Not logged in" >&2; exit 1');
    assert.match(error?.message ?? '', /Not logged in\. .*set cli_auth_credentials_store to "file" first\.$/);
  });

  it("names an agent's broken settings, which are nothing to a command", async () => {
    const scratch = Scratch.folder({ '~/.codex/config.toml': 'model =' }).write({ '~/bin/codex': '' }, 0o755);
    process.env.PATH = scratch.path('~/bin');
    await failsWith(
      workIn(scratch, { agent: 'codex' }, { cleanHome: true }),
      /^The settings of Codex cannot be read: /,
    );
    assert.equal((await inCleanHome(scratch, 'true')).ending, 'done');
  });
});

describe('a token that is refreshed', () => {
  // The same path, in the person's home and in the run's.
  const OWN = '~/.claude/.credentials.json';
  const signIn = (refreshToken: string, more = {}) => ({ claudeAiOauth: { refreshToken }, ...more });
  const saves = (content: object) => `echo '${JSON.stringify(content)}' > ${OWN}`;
  const waitsFor = (condition: string) => `until ${condition}; do sleep 0.05; done`;
  const ownIn = (scratch: Scratch): unknown => JSON.parse(scratch.read(OWN));

  it("goes back to the person's file, without anything else that the run put there", async () => {
    const scratch = Scratch.folder({ '~/vault.json': signIn('first', { mcpOAuth: 'mine' }), '~/.claude/other': '' });
    symlinkSync(scratch.path('~/vault.json'), scratch.path(OWN));
    await inCleanHome(scratch, saves(signIn('second', { mcpOAuth: 'planted' })));
    assert.deepEqual(ownIn(scratch), signIn('second', { mcpOAuth: 'mine' }));
    assert.deepEqual(
      [lstatSync(scratch.path(OWN)).isSymbolicLink(), statSync(scratch.path(OWN)).mode & 0o777],
      [true, 0o600],
    );
  });

  it('reaches another run while both go on', async () => {
    const scratch = Scratch.folder({ [OWN]: signIn('first') });
    const works = await Promise.all([
      inCleanHome(scratch, `touch started; ${waitsFor(`grep -q second ${OWN}`)}; touch heard`),
      inCleanHome(scratch, `${waitsFor('[ -e started ]')}; ${saves(signIn('second'))}; ${waitsFor('[ -e heard ]')}`),
    ]);
    assert.deepEqual([...works.map(({ ending }) => ending), ownIn(scratch)], ['done', 'done', signIn('second')]);
  });

  for (const command of [`rm ${OWN}`, saves(signIn('')), `echo '{"claudeAi' > ${OWN}`]) {
    it(`stays as it was after: ${command}`, async () => {
      const scratch = Scratch.folder({ [OWN]: signIn('first') });
      await inCleanHome(scratch, command);
      assert.deepEqual(ownIn(scratch), signIn('first'));
    });
  }

  it('does not sign in again a person who has signed out meanwhile', async () => {
    const scratch = Scratch.folder({ [OWN]: signIn('first') });
    const working = inCleanHome(scratch, `touch started; ${waitsFor('[ -e go ]')}; ${saves(signIn('second'))}`);
    await eventually(() => assert.ok(scratch.has('started')));
    rmSync(scratch.path(OWN));
    scratch.write({ go: '' });
    await working;
    assert.equal(scratch.has(OWN), false);
  });
});
