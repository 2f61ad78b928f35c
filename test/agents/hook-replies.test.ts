// The agents that cannot be run here, on their documented payloads. test/live has the others.
import assert from 'node:assert/strict';
import { type Moment, MOMENTS } from '../../src/agents/formats/hook-dialect';
import { hookRuns } from '../support/doctor';
import { AGENT_IDS, type AgentId, callHook, dialectOf, SHELL_CALLS } from '../support/payloads';
import type { Scratch } from '../support/scratch';
import { BUG_CHECK, listedItem, SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

interface Said {
  permission?: string;
  agent_message?: string;
  followup_message?: string;
  hookSpecificOutput?: Record<string, string>;
}

interface Editor {
  readonly agent: AgentId;
  readonly common: object;
  readonly shell: string;
  /** The fields from which the model gets a reason, given the verdict beside them. */
  denial(said: Said): string | false | undefined;
  continuation(said: Said): string | false | undefined;
}

const CURSOR: Editor = {
  agent: 'cursor',
  common: { conversation_id: 's1', generation_id: 'g1', cursor_version: '3.1.0' },
  shell: 'Shell',
  denial: (said) => said.permission === 'deny' && said.agent_message,
  continuation: (said) => said.followup_message,
};

const VS_CODE: Editor = {
  agent: 'copilot',
  common: { session_id: 's1', timestamp: '2027-01-04T10:00:00Z' },
  shell: 'run_in_terminal',
  denial: ({ hookSpecificOutput: said }) => said?.permissionDecision === 'deny' && said.permissionDecisionReason,
  continuation: ({ hookSpecificOutput: said }) => said?.decision === 'block' && said.reason,
};

for (const [name, editor] of Object.entries({ Cursor: CURSOR, 'Copilot in VS Code': VS_CODE })) {
  for (const agents of [[editor.agent], ['claude', editor.agent], ['claude']] as AgentId[][]) {
    describe(`${name}, with hooks for ${agents.join(' and ')}`, () => {
      let scratch: Scratch;
      beforeEach(async () => {
        scratch = await setUpRepository({ agents, guards: { seed: SEED_GUARD }, checks: { bugs: BUG_CHECK } });
      });

      /** Runs the entry of each file, and gives the one reply, if any. */
      const send = async (moment: Moment, fields: object): Promise<Said> => {
        const payload = { ...editor.common, cwd: scratch.root, ...fields };
        const runs = await Promise.all(agents.map((owner) => callHook(scratch, owner, moment, payload)));
        const replies = runs.map(({ stdout }) => stdout).filter(Boolean);
        assert.ok(replies.length <= 1 && runs.every(({ exitCode }) => exitCode === 0));
        return JSON.parse(replies[0] ?? '{}') as Said;
      };
      const runs = (command: string) => send('pre-tool', { tool_name: editor.shell, tool_input: { command } });

      it('is refused once, in its own dialect, and counted as itself', async () => {
        assert.match(String(editor.denial(await runs(`rm ${SEED}`))), /Write a migration instead/);
        assert.equal((await listedItem(scratch, 'seed')).hits, 1);
        assert.deepEqual(
          (await hookRuns(scratch)).map(({ agent }) => agent),
          [editor.agent],
        );
      });

      it('is sent back to work three times', async () => {
        await send('prompt', { prompt: 'Tidy up' });
        await runs('echo BUG > src/new.js');
        scratch.write({ 'src/new.js': 'BUG\n' });
        for (let block = 0; block < 3; block++) {
          const prompt = editor.continuation(await send('stop', { status: 'completed' }));
          assert.match(String(prompt), /Take the bug out/);
          await send('prompt', { prompt });
        }
        assert.ok(!editor.continuation(await send('stop', { status: 'completed' })));
      });
    });
  }
}

describe('a reply', () => {
  for (const agent of AGENT_IDS) {
    it(`to ${agent} is empty where there is nothing to say, and never approves a call`, () => {
      for (const moment of MOMENTS) {
        assert.deepEqual(Object.values(dialectOf(agent).reply(moment, {})).filter(Boolean), []);
        const told = JSON.stringify(dialectOf(agent).reply(moment, { toPerson: 'Careful' }));
        assert.match(told, /Careful/);
        assert.doesNotMatch(told, /allow|deny|block|followup/);
      }
    });
  }
});

describe("Claude Code's own call", () => {
  it('stays its own even with a field by which a borrower is known', async () => {
    const scratch = await setUpRepository({ agents: ['claude', 'copilot'], guards: { seed: SEED_GUARD } });
    const payload = { ...SHELL_CALLS.claude(`rm ${SEED}`), timestamp: '2027-01-04T10:00:00Z' };
    const { stdout } = await callHook(scratch, 'claude', 'pre-tool', payload, { CLAUDE_CODE_SESSION_ID: 's1' });
    assert.match(stdout, /"deny"/);
  });
});
