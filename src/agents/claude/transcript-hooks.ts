// Claude Code records a hook that printed something, failed or blocked, and every stop hook.
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import { listOf, numberOf, wordsOf } from '../formats/transcript-text';

const REMEMBERED_HOOKS = 16;
const RUNS = wordsOf('hook_success hook_non_blocking_error hook_cancelled hook_blocking_error');
const REFUSAL = /^(?:PreToolUse:\S+ hook (?:blocking )?error: |\w+ operation blocked by hook:\s*-? ?)/;
const WITH_COMMAND = /^\[([^]*?)\]: ([^]*)$/;

export function readHookAttachment(attachment: Fields, memory: ReaderMemory): Step[] {
  if (!RUNS.has(attachment.type)) return [];
  const { hookEvent, stdout, stderr, content, durationMs } = attachment;
  const blocking = fieldsOf(attachment.blockingError);
  const event = nameOf(hookEvent);
  const command = nameOf(attachment.command, blocking.command);
  if (event === 'Stop') countStopHook(command, memory);
  const output = nameOf(blocking.blockingError, stdout, stderr, content);
  const blocked = attachment.type === 'hook_blocking_error';
  return [{ type: 'hook', event, command, blocked, output, ms: numberOf(durationMs) }];
}

/** Lists every stop hook, those that have just had an attachment of their own too. */
export function readStopSummary({ hookInfos, hookErrors }: Fields, memory: ReaderMemory): Step[] {
  const counted = listOf(memory.stopHooks);
  memory.stopHooks = [];
  const errors = listOf(hookErrors).map((error) => splitCommand(textOf(error) ?? ''));
  const runs = listOf(hookInfos)
    .map(fieldsOf)
    .filter(({ command }) => !counted.includes(command));
  return runs.map(({ command, durationMs }) => {
    const output = errors.find((error) => error.command === command)?.output;
    const blocked = output !== undefined;
    return { type: 'hook', event: 'Stop', command: nameOf(command), blocked, output, ms: numberOf(durationMs) };
  });
}

/** Versions that write no summary show a stop hook only by what it told the model. */
export function readStopFeedback(feedback: string, memory: ReaderMemory): Step[] {
  const run = splitCommand(feedback);
  countStopHook(run.command, memory);
  return [{ type: 'hook', event: 'Stop', blocked: true, ...run }];
}

function countStopHook(command: string | undefined, memory: ReaderMemory): void {
  memory.stopHooks = [...listOf(memory.stopHooks).slice(-REMEMBERED_HOOKS), command ?? ''];
}

/** A hook that refuses a call shows only in that call's result. */
export function readRefusal(text: string, { permissionDecision }: Fields): Step[] {
  const { source, decision } = fieldsOf(permissionDecision);
  if (!REFUSAL.test(text) && !(source === 'hook' && decision === 'reject')) return [];
  return [{ type: 'hook', event: 'PreToolUse', blocked: true, ...splitCommand(text.replace(REFUSAL, '')) }];
}

/** A hook that exits with 2 has its command in front of what it said. */
function splitCommand(text: string): { command?: string; output: string } {
  const [, command, output = text] = WITH_COMMAND.exec(text) ?? [];
  return { command, output: output.trim() };
}
