import { writeAction } from '../formats/actions';
import type { Action } from '../formats/hook-dialect';
import { type Fields, fieldsOf, nameOf } from '../formats/payload';
import type { Step } from '../formats/transcript';
import { callStep, listOf } from '../formats/transcript-text';
import { kiroHooks } from './hooks';

const READERS = new Set(['read_file', 'fs_read', 'read']);

export function kiroCall(id: unknown, name: unknown, input: Fields): Step {
  const tool = nameOf(name) ?? 'tool';
  const reads = READERS.has(tool) ? nameOf(input.path, fieldsOf(listOf(input.operations)[0]).path) : undefined;
  return callStep({ id: nameOf(id), tool, input, action: actionOf(tool, input), reads });
}

/** `shell` and `write` are the older engine's short names, which no hook file matches. */
function actionOf(tool: string, input: Fields): Action | undefined {
  if (tool === 'shell') return actionOf('execute_bash', input);
  if (tool !== 'write') return kiroHooks.readCall({ tool_name: tool, tool_input: input }).action;
  return input.command === 'create' ? writeAction(input.path, input.content) : actionOf('str_replace', input);
}
