// Copilot records all the hooks of one event as one run, and names a hook's file only when it failed.
import path from 'node:path';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import { listOf, timeOf } from '../formats/transcript-text';

const OPEN_RUNS = 8;
const KEPT_INPUT = 2000;
const KEPT_REASON = 200;

export function rememberHookStart({ hookInvocationId, input }: Fields, timestamp: unknown, memory: ReaderMemory): void {
  const run = { id: hookInvocationId, at: timeOf(timestamp), input: JSON.stringify(input ?? {}).slice(0, KEPT_INPUT) };
  memory.hooks = [...listOf(memory.hooks).slice(1 - OPEN_RUNS), run];
}

export function readHookEnd(data: Fields, timestamp: unknown, memory: ReaderMemory): Step[] {
  const open = listOf(memory.hooks).map(fieldsOf);
  const start = open.find(({ id }) => id === data.hookInvocationId);
  memory.hooks = open.filter((run) => run !== start);
  const event = nameOf(data.hookType);
  const output = fieldsOf(data.output);
  const { message, source } = fieldsOf(data.error);
  if (output.decision === 'block') memory.stopReason = textOf(output.reason)?.trim().slice(0, KEPT_REASON);
  const isDenied = event === 'preToolUse' && Object.values(output).some((said) => textOf(said)?.startsWith('Denied'));
  const file = nameOf(source);
  const end = timeOf(timestamp);
  return [
    {
      type: 'hook',
      event,
      file: file?.endsWith('.json') ? path.resolve(textOf(memory.root) ?? '', file) : undefined,
      blocked: isDenied || output.decision === 'block' || output.blocked === true,
      input: textOf(start?.input),
      output: textOf(message) ?? (data.output ? JSON.stringify(output) : undefined),
      ms: typeof start?.at === 'number' && end ? end - start.at : undefined,
    },
  ];
}

/** A stop hook's reason comes back as a message from the user. The same words after that are the person's. */
export function isStopReason(text: string, memory: ReaderMemory): boolean {
  const reason = nameOf(memory.stopReason);
  if (!reason || !text.trim().startsWith(reason)) return false;
  delete memory.stopReason;
  return true;
}
