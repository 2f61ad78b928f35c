// A call is told up to three times: as the model made it, as it was carried out, and as the model heard of it.
import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import type { Action } from '../formats/hook-dialect';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import { callStep, contentText } from '../formats/transcript-text';
import { actionOf, actionsInSource, changesAction, commandAction } from './transcript-actions';

/** In code mode an execution has an id of its own, and only its `mark` leads back to the call. */
interface RecentCall {
  readonly id?: string;
  readonly mark?: string;
  isExecuted?: boolean;
}

const REMEMBERED_CALLS = 24;
const BLOCKED = /^(?:Script failed\n[^]*?Script error:\n)?(?:Command|Tool call) blocked by PreToolUse hook: ([^]*)/;
const REJECTED = /^(?:exec command |patch |exec_command failed.{0,200}?)rejected by user/;
const FAILED =
  /^(?:Exit code:|Process exited with code) -?[1-9]|"exit_code":\s*-?[1-9]|^Script failed|^apply_patch verification failed|^patch rejected/m;

export function readCall(item: Fields, memory: ReaderMemory): Step[] {
  const id = nameOf(item.call_id);
  const tool = nameOf(item.name) ?? 'local_shell';
  const given = item.arguments ?? item.input ?? item.action;
  const parsed = typeof given === 'string' ? parseJson(given) : given;
  const input = isRecord(parsed) ? parsed : { input: given };
  if (tool !== 'exec') {
    const reads = tool === 'read_file' ? nameOf(input.file_path) : undefined;
    const call = remembered({ id, tool, input, action: actionOf(tool, input), reads }, memory);
    return tool === 'request_user_input' ? [call, { type: 'state', state: 'waiting' }] : [call];
  }
  const actions = actionsInSource(textOf(given) ?? '');
  if (actions.length === 0) return [remembered({ id, tool, input, action: undefined }, memory)];
  return actions.map((action, index) =>
    remembered({ id: index === 0 ? id : `${id ?? ''}#${index}`, tool: toolOf(action), input, action }, memory),
  );
}

/** A command or a patch that has ended. It is a call too where the model's source did not spell it out. */
export function readExecution(item: Fields, memory: ReaderMemory): Step[] {
  if (item.source === 'user_shell') return [];
  const ownId = nameOf(item.id, item.call_id);
  const action = item.changes ? changesAction(item.changes) : commandAction(item.command, item.cwd);
  const mark = markOf(action);
  const known = recentCalls(memory).findLast((call) => call.id === ownId || (call.mark === mark && !call.isExecuted));
  const steps = known ? [] : [remembered({ id: ownId, tool: toolOf(action), input: {}, action }, memory)];
  const call = known ?? recentCalls(memory).at(-1);
  if (call) call.isExecuted = true;
  if (item.status === 'declined' && !memory.asksNobody)
    return [...steps, { type: 'rejection', id: call?.id, text: '' }];
  const text = nameOf(item.aggregated_output, item.stdout, item.stderr) ?? '';
  const failed = Boolean(item.exit_code) || item.success === false || (item.status ?? 'completed') !== 'completed';
  return [...steps, { type: 'result', id: call?.id, text, failed }];
}

export function readOutput({ call_id, output }: Fields, memory: ReaderMemory): Step[] {
  const id = nameOf(call_id);
  const text = textOf(fieldsOf(output).content, fieldsOf(output).text) ?? contentText(output);
  const [, reason] = BLOCKED.exec(text) ?? [];
  if (reason !== undefined) {
    return [
      { type: 'hook', event: 'PreToolUse', blocked: true, output: reason },
      { type: 'result', id, text, failed: true },
    ];
  }
  if (recentCalls(memory).some((call) => call.id === id && call.isExecuted)) return [];
  // The turn's end, which follows, records the interruption.
  if (/^aborted(?: by user|$)/.test(text)) return [];
  if (REJECTED.test(text) && !memory.asksNobody) return [{ type: 'rejection', id, text: '' }];
  // Older versions wrap what a command printed in JSON.
  const wrapped = fieldsOf(text.startsWith('{"output"') && parseJson(text));
  const failed = wrapped.metadata ? Boolean(fieldsOf(wrapped.metadata).exit_code) : FAILED.test(text.slice(0, 200));
  return [{ type: 'result', id, text: textOf(wrapped.output) ?? text, failed }];
}

function remembered(call: Parameters<typeof callStep>[0], memory: ReaderMemory): Step {
  memory.calls = [...recentCalls(memory).slice(1 - REMEMBERED_CALLS), { id: call.id, mark: markOf(call.action) }];
  return callStep(call);
}

function recentCalls(memory: ReaderMemory): RecentCall[] {
  return (memory.calls ?? []) as RecentCall[];
}

function toolOf(action: Action | undefined): string {
  return action?.kind === 'shell' ? 'exec_command' : 'apply_patch';
}

/** Codex carries out a patch that is piped through the shell as any other patch. */
function markOf(action: Action | undefined): string | undefined {
  if (action === undefined || action.kind === 'harmless') return undefined;
  if (action.kind !== 'shell' || action.script.includes('*** Begin Patch')) return 'patch';
  return `${action.script.length} ${action.script.slice(-40)}`;
}
