// What each agent sends, as documented or as seen from the real one.
import { agentById } from '../../src/agents/agents';
import type { HookDialect, Moment } from '../../src/agents/formats/hook-dialect';
import type { Ran, Scratch } from './scratch';

const tool = (tool_name: string, tool_input: unknown) => ({ session_id: 's1', tool_name, tool_input });

/** A shell call, by the agent's id. */
export const SHELL_CALLS = {
  kiro: (command: string) => tool('execute_bash', { command, cwd: null }),
  claude: (command: string) => tool('Bash', { command }),
  codex: (command: string) => tool('Bash', { command }),
  gemini: (command: string) => ({ ...tool('run_shell_command', { command }), timestamp: '2027-01-04T10:00:00Z' }),
  copilot: (command: string) => ({ sessionId: 's1', timestamp: 1, toolName: 'bash', toolArgs: { command } }),
  cursor: (command: string) => ({
    conversation_id: 's1',
    cursor_version: '3.1.0',
    tool_name: 'Shell',
    tool_input: { command, cwd: '' },
  }),
};

export type AgentId = keyof typeof SHELL_CALLS;

export const AGENT_IDS = Object.keys(SHELL_CALLS) as AgentId[];

export function dialectOf(agent: AgentId): HookDialect {
  const dialect = agentById(agent)?.hooks;
  if (!dialect) throw new Error(`${agent} has no hooks.`);
  return dialect;
}

/** Runs the command of an agent's hook entry through sh. */
export function callHook(scratch: Scratch, agent: AgentId, moment: Moment, payload: object, env = {}): Promise<Ran> {
  const { posix } = dialectOf(agent).commands(moment);
  return scratch.run('/bin/sh', ['-c', posix], { input: JSON.stringify(payload), env });
}
