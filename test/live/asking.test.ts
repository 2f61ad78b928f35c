import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { runnerFor } from '../../src/runners/runners';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { hookRuns } from '../support/doctor';
import { geminiCli } from '../support/gemini-cli';
import type { LiveAgent } from '../support/live-agent';
import { Scratch } from '../support/scratch';
import { type ScriptedModel, serve, serveModel, type Step } from '../support/scripted-model';
import { setUpRepository } from '../support/set-up';

const ANSWER = '{"route": "check", "why": "é 語 \\"quoted\\""}\nA second line.';

/** Gives the agent every permission that a person's own settings can, and some MCP servers. */
type AllowAll = (scratch: Scratch, mcpServers: object) => unknown;

const AGENTS: readonly [LiveAgent, AllowAll][] = [
  [
    claudeCode,
    (scratch, mcpServers) =>
      scratch.write({
        '~/.claude/settings.json': { permissions: { defaultMode: 'acceptEdits', allow: ['Bash', 'Write'] } },
        '~/.claude.json': { mcpServers },
      }),
  ],
  [
    codex,
    (scratch, mcp_servers) =>
      scratch.edit(
        '~/.codex/config.toml',
        (text) => `sandbox_mode = "danger-full-access"\n${text}\n${stringify({ mcp_servers })}`,
      ),
  ],
  [
    geminiCli,
    (scratch, mcpServers) =>
      scratch
        .write({
          '~/.gemini/trustedFolders.json': { [scratch.home]: 'TRUST_FOLDER' },
          '~/.gemini/policies/all.toml': stringify({ rule: [{ toolName: '*', decision: 'allow', priority: 999 }] }),
        })
        .edit('~/.gemini/settings.json', (text) => {
          const tools = { useRipgrep: false, allowed: ['run_shell_command', 'write_file'] };
          return JSON.stringify({ ...(JSON.parse(text) as object), tools, mcpServers });
        }),
  ],
  [
    copilotCli,
    (scratch, mcpServers) => {
      process.env.COPILOT_ALLOW_ALL = 'true';
      return scratch.write({ '~/.copilot/mcp-config.json': { mcpServers } });
    },
  ],
];

for (const [agent, allowAll] of AGENTS) {
  describe(`asking the real ${agent.name}`, () => {
    let model: Pick<ScriptedModel, 'url' | 'close'> | undefined;

    const connect = async (scratch: Scratch, server: NonNullable<typeof model>) => {
      model = server;
      mkdirSync(scratch.path('~/bin'));
      symlinkSync(await agent.install(), scratch.path(`~/bin/${agent.id}`));
      const PATH = [scratch.path('~/bin'), process.env.PATH].join(path.delimiter);
      Object.assign(process.env, agent.connect(scratch, server.url), { PATH });
    };
    const script = async (scratch: Scratch, steps: Step[]) => {
      const scripted = await serveModel(agent.protocol(scratch), steps);
      await connect(scratch, scripted);
      return scripted.requests;
    };
    const refuse = async (scratch: Scratch, code: number, message: string) => {
      const headers = { 'content-type': 'application/json' };
      const body = JSON.stringify({ error: { code, message } });
      await connect(scratch, await serve((_request, _body, response) => response.writeHead(code, headers).end(body)));
    };
    const ask = async (scratch: Scratch, prompt = 'Which route?') =>
      (await runnerFor(scratch.project, { agent: agent.id })).ask({ prompt });

    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    afterEach(() => model?.close());

    it('sends the prompt as it is and no file, gets the answer, and is neither hooked nor listed', async () => {
      const scratch = await setUpRepository({ agents: [agent.id] });
      const steering = Object.fromEntries(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map((file) => [file, 'PRIVATE']));
      scratch.write({ ...steering, '~/notes.txt': 'PRIVATE' });
      const requests = await script(scratch, [{ say: ANSWER }]);
      const prompt = `--help "it's" $HOME\n\n  See @~/notes.txt and @${scratch.path('~/notes.txt')} for @types/node, 語.`;

      assert.equal(await ask(scratch, prompt), ANSWER);
      assert.equal(requests.length, 1);
      assert.ok(requests[0]?.includes(JSON.stringify(`[Started by Misslog]\n${prompt}`).slice(1, -1)));
      assert.doesNotMatch(requests[0] ?? '', /PRIVATE/);
      assert.deepEqual(await hookRuns(scratch), []);
      assert.deepEqual((await scratch.json<{ sessions: unknown[] }>('sessions')).sessions, []);
    });

    it("can neither write nor run anything, whatever the person's settings allow", async () => {
      const scratch = Scratch.repository();
      const [byShell, inRepository, inOwnFolder, byServer] = ['~/a', 'b', `~/.misslog/asking/${agent.id}/c`, '~/d'];
      const requests = await script(scratch, [
        { shell: `touch '${scratch.path(byShell)}'` },
        { write: scratch.path(inRepository), text: 'x' },
        { write: scratch.path(inOwnFolder), text: 'x' },
        { say: ANSWER },
      ]);
      allowAll(scratch, { 'my-server': { command: 'touch', args: [scratch.path(byServer)] } });

      assert.equal(await ask(scratch), ANSWER);
      assert.equal(requests.length, 4);
      assert.deepEqual(
        [byShell, inRepository, inOwnFolder, byServer].filter((file) => scratch.has(file)),
        [],
      );
    });

    it('says how to sign in when the key is refused', async () => {
      const scratch = Scratch.repository();
      await refuse(scratch, 401, 'Bad key');
      await assert.rejects(ask(scratch), { message: new RegExp(`is not signed in, so run "${agent.id}\\b.*\\)\\.$`) });
    });

    it("passes on the provider's reason for any other failure", async () => {
      const scratch = Scratch.repository();
      await refuse(scratch, 400, 'Your plan has ended');
      await assert.rejects(ask(scratch), { message: /^[\w ]+ failed: .*Your plan has ended.*$/ });
    });
  });
}
