import assert from 'node:assert/strict';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { geminiCli } from '../support/gemini-cli';
import type { Files } from '../support/scratch';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

/** Each agent has its own way to name a server's tool. */
const TOOL_NAMES = [
  [claudeCode, 'mcp__misslog__would-block'],
  [codex, 'mcp__misslog__would_block'],
  [geminiCli, 'mcp_misslog_would-block'],
  [copilotCli, 'misslog-would-block'],
] as const;

for (const [agent, tool] of TOOL_NAMES) {
  describe(`the MCP server in the real ${agent.name}`, () => {
    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it('is started from the entry that we wrote, and its answer reaches the model', async () => {
      // What a person answers when Claude Code first meets the server and its tool.
      const approvals = { enabledMcpjsonServers: ['misslog'], permissions: { allow: ['mcp__misslog'] } };
      const files: Files = agent === claudeCode ? { '~/.claude/settings.json': approvals } : {};
      const scratch = await setUpRepository({ agents: [agent.id], guards: { seed: SEED_GUARD } }, files);
      await scratch.json('mcp', '--add', agent.id, '--yes');

      const { requests, stdout, stderr } = await agent.run(scratch, [{ tool, input: { command: `rm ${SEED}` } }]);
      assert.doesNotMatch(requests[0] ?? '', /Write a migration instead/);
      assert.match(requests[1] ?? '', /blocked\\+":true.*Write a migration instead/, stdout + stderr);
    });
  });
}
