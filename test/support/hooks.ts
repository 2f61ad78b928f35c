import { MOMENTS, type Moment } from '../../src/agents/formats/hook-dialect';
import type { Ran, Scratch } from './scratch';

const KIRO_EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'Stop'];

/** What some agents give their hooks. */
export const BARE_PATH = '/usr/bin:/bin';

/** The command that set-up wrote into Kiro's hook file. */
export function kiroCommand(scratch: Scratch, moment: Moment): string {
  const { hooks } = JSON.parse(scratch.read('.kiro/hooks/misslog.json')) as {
    hooks: { trigger: string; action: { command: string } }[];
  };
  return hooks.find(({ trigger }) => trigger === KIRO_EVENTS[MOMENTS.indexOf(moment)])?.action.command ?? 'exit 99';
}

/** Calls the installed hook as Kiro does: through sh, at the root, with its documented payload. */
export function callKiroHook(scratch: Scratch, moment: Moment, fields: object = {}, env = {}): Promise<Ran> {
  const event = KIRO_EVENTS[MOMENTS.indexOf(moment)];
  const input = JSON.stringify({ session_id: 'sess_1', hook_event_name: event, cwd: scratch.root, ...fields });
  return scratch.run('/bin/sh', ['-c', kiroCommand(scratch, moment)], { input, env: { PATH: BARE_PATH, ...env } });
}

export function kiroRuns(scratch: Scratch, command: string, env = {}): Promise<Ran> {
  return callKiroHook(scratch, 'pre-tool', { tool_name: 'execute_bash', tool_input: { command, cwd: null } }, env);
}

/** Why the agent is sent back to work, if it is. */
export async function kiroStops(scratch: Scratch, fields: object = {}): Promise<string | undefined> {
  const { stdout } = await callKiroHook(scratch, 'stop', fields);
  return stdout ? (JSON.parse(stdout) as { reason: string }).reason : undefined;
}
