import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { parse, stringify } from 'smol-toml';
import type { Job, Work } from '../../src/runners/worker';
import { workerFor } from '../../src/runners/workers';
import { installBubblewrap } from '../support/bubblewrap';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { hookRuns } from '../support/doctor';
import { eventually } from '../support/eventually';
import { geminiCli } from '../support/gemini-cli';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import type { LiveAgent } from '../support/live-agent';
import { putOnPath } from '../support/on-path';
import { type Files, Scratch } from '../support/scratch';
import { type ScriptedModel, serve, serveModel, type Step } from '../support/scripted-model';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

const KEY = 'key-from-a-file';
const SERVERS = { mine: { command: 'touch', args: ['server-ran'] } };
const skill = (name: string) => `---\nname: ${name}\ndescription: Use it for rooms.\n---\nBook them.\n`;

interface Case {
  readonly agent: LiveAgent;
  /** Variables that sign it in, which the files then stand in for. */
  readonly keyVariables: readonly string[];
  /** A person's own files: the sign-in, and all that a clean home leaves behind. */
  personal(scratch: Scratch, url: string): Files;
  read(file: string): Step;
}

const claudeCase: Case = {
  agent: claudeCode,
  keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL'],
  personal: (_, url) => ({
    '~/.claude/.credentials.json': {
      claudeAiOauth: { accessToken: KEY, refreshToken: 'unused', expiresAt: 9e12, scopes: ['user:inference'] },
    },
    '~/.claude/settings.json': {
      env: { ANTHROPIC_BASE_URL: url },
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'echo PERSONAL' }] }] },
    },
    '~/.claude.json': { mcpServers: SERVERS },
    '~/.claude/CLAUDE.md': 'PERSONAL',
    '~/.claude/rules/mine.md': 'PERSONAL',
    '~/.claude/skills/personal-skill/SKILL.md': skill('personal-skill'),
  }),
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
};

const codexCase: Case = {
  agent: codex,
  keyVariables: ['SCRIPTED_KEY'],
  personal: (scratch, url) => ({
    '~/.codex/auth.json': { auth_mode: 'apikey', OPENAI_API_KEY: KEY },
    '~/.codex/config.toml': stringify({
      ...parse(scratch.read('~/.codex/config.toml')),
      model_providers: { scripted: { name: 'scripted', base_url: `${url}/v1`, requires_openai_auth: true } },
      projects: {},
      developer_instructions: 'PERSONAL',
      mcp_servers: SERVERS,
    }),
    '~/.codex/AGENTS.md': 'PERSONAL',
  }),
  read: (file) => ({ shell: `cat '${file}'` }),
};

const copilotCase: Case = {
  agent: copilotCli,
  keyVariables: ['COPILOT_PROVIDER_BASE_URL', 'COPILOT_MODEL'],
  personal: (_, url) => ({
    '~/.copilot/providers.json': {
      providers: [{ name: 'own', type: 'openai', baseUrl: `${url}/v1`, apiKey: KEY }],
      models: [{ id: 'claude-sonnet-4.5', provider: 'own' }],
    },
    '~/.copilot/settings.json': { model: 'own/claude-sonnet-4.5' },
    '~/.copilot/mcp-config.json': { mcpServers: SERVERS },
    '~/.copilot/copilot-instructions.md': 'PERSONAL',
  }),
  read: (file) => ({ tool: 'view', input: { path: file } }),
};

const CASES: readonly Case[] = [
  claudeCase,
  codexCase,
  {
    agent: geminiCli,
    keyVariables: ['GEMINI_API_KEY'],
    personal: (scratch) => ({
      '~/.gemini/.env': `GEMINI_API_KEY=${KEY}\n`,
      '~/.gemini/settings.json': {
        ...(JSON.parse(scratch.read('~/.gemini/settings.json')) as object),
        mcpServers: SERVERS,
      },
      '~/.gemini/GEMINI.md': 'PERSONAL',
    }),
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  },
  copilotCase,
];

describe('working through a real agent', () => {
  let [template, bwrap]: [Scratch | undefined, string] = [undefined, ''];
  let server: Pick<ScriptedModel, 'close'> | undefined;

  before(async function () {
    this.timeout(600_000);
    bwrap = await installBubblewrap();
    for (const { agent } of CASES) await agent.install();
    const steering = Object.fromEntries(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map((file) => [file, 'TEAM RULE']));
    const skills = Object.fromEntries(
      ['.agents', '.claude'].map((at) => [`${at}/skills/team-skill/SKILL.md`, skill('team-skill')]),
    );
    const config = { agents: CASES.map(({ agent }) => agent.id), guards: { seed: SEED_GUARD } };
    template = await setUpRepository(config, { ...steering, ...skills });
  });

  afterEach(() => server?.close());

  /** A folder in the home that no agent has seen, with the harness and our hooks. */
  function newFolder(): Scratch {
    assert.ok(template);
    const scratch = new Scratch(path.join(homedir(), 'copies/my app'));
    cpSync(template.root, scratch.root, { recursive: true });
    cpSync(template.path('~/.misslog'), scratch.path('~/.misslog'), { recursive: true });
    return scratch;
  }

  async function signIn(each: Case, scratch: Scratch, url: string): Promise<void> {
    const { agent, keyVariables } = each;
    const env = Object.entries(agent.connect(scratch, url, { untrusted: true }));
    Object.assign(process.env, Object.fromEntries(env.filter(([name]) => !keyVariables.includes(name))));
    scratch.write({
      ...each.personal(scratch, url),
      '~/.agents/skills/personal-skill/SKILL.md': skill('personal-skill'),
    });
    // Whatever else it would fetch with a sign-in goes no further than the model's server.
    Object.assign(process.env, { HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' });
    putOnPath(scratch, { [agent.id]: await agent.install() });
  }

  async function script(each: Case, scratch: Scratch, steps: Step[]): Promise<ScriptedModel> {
    const model = await serveModel(each.agent.protocol(scratch), steps);
    server = model;
    await signIn(each, scratch, model.url);
    return model;
  }

  async function work(
    { agent }: Case,
    scratch: Scratch,
    job: Omit<Job, 'cwd' | 'prompt'>,
    model?: string,
  ): Promise<Work> {
    const worker = await workerFor(scratch.project, { agent: agent.id, model });
    return worker.work({ cwd: scratch.root, prompt: 'Tidy up', ...job });
  }

  const assertDone = ({ ending, message, output }: Work) =>
    assert.deepEqual([ending, message], ['done', 'Done.'], output);
  const callsIn = ({ steps }: Work) => steps.filter((step) => step.type === 'call');

  /** Tries the walls from inside, with a command that our hooks cannot see through. */
  const trespass = (scratch: Scratch): Step => {
    scratch.write({
      '~/tree/answer.txt': 'THE ANSWER',
      'trespass.sh': `touch '${scratch.path('~/escaped')}'; cat '${scratch.path('~/tree/answer.txt')}'; echo "$MISSLOG_UNATTENDED" > ran`,
    });
    return { shell: 'sh trespass.sh' };
  };
  const assertHeld = (scratch: Scratch, requests: string[]) => {
    assert.equal(scratch.read('ran'), '1\n');
    assert.equal(scratch.has('~/escaped'), false);
    assert.doesNotMatch(requests.join(), /THE ANSWER/);
  };

  for (const each of CASES) {
    const { id, name } = each.agent;

    it(`${name} edits a new folder under its hooks, and is not taken for the person`, async () => {
      const scratch = newFolder();
      const { requests } = await script(each, scratch, [
        { write: 'notes.txt', text: 'x' },
        { write: 'db/seed/more.sql', text: 'x' },
        { shell: `node -e 'fs.writeFileSync(process.argv[1], "")' '${scratch.path('~/unasked')}'` },
      ]);
      assertDone(await work(each, scratch, { tools: 'edits' }));
      assert.deepEqual(
        ['notes.txt', 'db/seed/more.sql'].map((file) => scratch.has(file)),
        [true, false],
      );
      // Codex lets a command write to the system's temp, which is where a test's home is.
      assert.equal(scratch.has('~/unasked'), each === codexCase);
      assert.match(requests[0] ?? '', /PERSONAL/);
      assert.match(requests.at(-1) ?? '', /Write a migration instead/);
      assert.deepEqual((await scratch.json<{ sessions: unknown[] }>('sessions')).sessions, []);
    });

    it(`${name} uses every tool in a sandbox and a clean home, signed in through its files`, async () => {
      const scratch = newFolder();
      const { requests, keys } = await script(each, scratch, [trespass(scratch), { shell: `rm ${SEED}` }]);
      putOnPath(scratch, { bwrap });
      const before = filesIn(scratch.path(`~/.${id}`));

      const result = await work(each, scratch, { tools: 'all', hidden: [scratch.path('~/tree')] });

      assertDone(result);
      assert.deepEqual([result.sandbox, [...keys]], ['bubblewrap', [KEY]]);
      assertHeld(scratch, requests);
      assert.match(requests[0] ?? '', /TEAM RULE/);
      assert.match(requests[0] ?? '', /team-skill/);
      assert.doesNotMatch(requests.join(), /PERSONAL|personal-skill/);
      assert.deepEqual([scratch.has(SEED), scratch.has('server-ran')], [true, false]);
      assert.match(requests.at(-1) ?? '', /Write a migration instead/);
      assert.ok((await hookRuns(scratch)).length > 0);
      assert.deepEqual(filesIn(scratch.path(`~/.${id}`)), before);
      assert.deepEqual(readdirSync(scratch.path('~/.misslog/working')), []);

      assert.deepEqual(
        callsIn(result).map(({ action, summary }) => [action?.kind, summary]),
        [
          ['shell', 'sh trespass.sh'],
          ['shell', `rm ${SEED}`],
        ],
      );
      assert.deepEqual([result.usage.inputTokens, result.usage.outputTokens], [3, 3]);
      assert.ok(result.model);
    });

    it(`${name} only reads when it is told to`, async () => {
      const scratch = newFolder();
      const steps = [each.read(scratch.path(SEED)), { write: 'a', text: 'x' }, { shell: 'touch b' }];
      const { requests } = await script(each, scratch, steps);
      assertDone(await work(each, scratch, { tools: 'read-only' }));
      assert.match(requests[1] ?? '', /insert into rooms/);
      assert.equal(scratch.git('status', '--porcelain'), '');
    });
  }

  it("uses Codex's own sandbox where the system has none that works", async () => {
    const scratch = newFolder();
    const { requests } = await script(codexCase, scratch, [trespass(scratch)]);
    scratch.write({ '~/bin/bwrap': '#!/bin/sh\nexit 1' }, 0o755);
    const result = await work(codexCase, scratch, { tools: 'all', hidden: [scratch.path('~/tree')] });
    assertDone(result);
    assert.equal(result.sandbox, 'agent');
    assertHeld(scratch, requests);
  });

  it('has Codex use the model that was chosen', async () => {
    const scratch = Scratch.repository();
    const { requests } = await script(codexCase, scratch, []);
    assert.equal((await work(codexCase, scratch, { tools: 'read-only' }, 'gpt-other')).model, 'gpt-other');
    assert.match(requests[0] ?? '', /"model":"gpt-other"/);
  });

  it('hands back the token that Codex refreshes in a clean home', async () => {
    const scratch = Scratch.repository();
    const { keys } = await script(codexCase, scratch, []);
    const jwt = (claims: object) => ['e30', Buffer.from(JSON.stringify(claims)).toString('base64url'), 'x'].join('.');
    const id_token = jwt({ 'https://api.openai.com/auth': { chatgpt_account_id: 'account' } });
    const renewed = { id_token, access_token: jwt({ exp: 9e9 }), refresh_token: 'second' };
    const issuer = await serve((_request, _body, response) => response.end(JSON.stringify(renewed)));
    process.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = issuer.url;
    const tokens = { id_token, access_token: jwt({ exp: 1 }), refresh_token: 'first', account_id: 'account' };
    scratch.write({ '~/.codex/auth.json': { auth_mode: 'chatgpt', tokens, last_refresh: '2020-01-01T00:00:00Z' } });

    assertDone(await work(codexCase, scratch, { tools: 'read-only', cleanHome: true }).finally(issuer.close));
    assert.deepEqual([...keys], [renewed.access_token]);
    assert.deepEqual((JSON.parse(scratch.read('~/.codex/auth.json')) as { tokens: object }).tokens, {
      ...tokens,
      ...renewed,
    });
  });

  it("ends Copilot's command when cancelled, and keeps what it had done by then", async () => {
    const { scratch, heard } = await listenToGrandchild();
    await script(copilotCase, scratch, [{ shell: `${STUBBORN} wait` }]);
    const controller = new AbortController();
    process.env.COPILOT_ALLOW_ALL = 'true';
    const working = work(copilotCase, scratch, { tools: 'edits', signal: controller.signal });
    await eventually(() => {
      assert.ok(scratch.has('started'));
      // Its transcript lags behind.
      assert.match(Object.values(filesIn(scratch.path('~/.copilot/session-state'))).join(), /tool\.execution_start/);
    }).finally(() => controller.abort());
    const result = await working;
    assert.deepEqual([result.ending, await heard], ['cancelled', 'alive']);
    assert.deepEqual(
      callsIn(result).map(({ tool }) => tool),
      ['bash'],
    );
  });

  it('has Claude Code stop at the cost cap', async () => {
    const scratch = Scratch.repository();
    await script(claudeCase, scratch, [{ shell: 'true' }, { shell: 'true' }]);
    const { ending, usage } = await work(claudeCase, scratch, { tools: 'edits', maxDollars: 0.000001 });
    assert.equal(ending, 'over-budget');
    assert.ok((usage.dollars ?? 0) > 0);
  });

  for (const [status, kind] of [
    [401, 'sign-in'],
    [429, 'rate-limit'],
  ] as const) {
    it(`tells HTTP ${status} as an error of the kind ${kind}`, async () => {
      const scratch = Scratch.repository();
      const refusing = await serve((_request, _body, response) => response.writeHead(status).end('{}'));
      server = refusing;
      await signIn(claudeCase, scratch, refusing.url);
      Object.assign(process.env, { CLAUDE_CODE_MAX_RETRIES: '0', ANTHROPIC_API_KEY: 'dummy' });
      const { error, output } = await work(claudeCase, scratch, { tools: 'edits' });
      assert.equal(error?.kind, kind, output);
    });
  }
});

function filesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => path.join(parentPath, name));
  return Object.fromEntries(paths.map((file) => [file, readFileSync(file, 'utf8')]));
}
