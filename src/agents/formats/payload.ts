// Payloads are read field by field: one of the wrong type must not hide the rest, and no call pays for a schema.
import { isRecord } from '../../project/jsonc';
import type { Action, HookCall } from './hook-dialect';

export type Fields = Readonly<Record<string, unknown>>;

/** By tool name. A reader gives undefined where the input does not say what the tool would do. */
export type Tools = Readonly<Record<string, (input: Fields) => Action | undefined>>;

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

/** The first of the values that is text. */
export function textOf(...values: unknown[]): string | undefined {
  return values.find((value) => typeof value === 'string');
}

/** The same for ids and paths, where an empty one is none. */
export function nameOf(...values: unknown[]): string | undefined {
  return textOf(...values.filter((value) => value !== ''));
}

/** Reads the snake_case payload that most agents share. A tool that is not listed changes no file. */
export function readPayload(payload: unknown, tools: Tools): HookCall {
  const { session_id, cwd, prompt, agent_id, tool_name, tool_input } = fieldsOf(payload);
  const call: { -readonly [Key in keyof HookCall]: HookCall[Key] } = {
    session: nameOf(session_id),
    cwd: nameOf(cwd),
    isSubagent: nameOf(agent_id) ? true : undefined,
  };
  const tool = nameOf(tool_name);
  if (!tool) call.prompt = textOf(prompt);
  else call.action = Object.hasOwn(tools, tool) ? tools[tool]?.(fieldsOf(tool_input)) : { kind: 'harmless' };
  return call;
}

/** Matches these tools and no others, so that read-only ones start no process. */
export function matcherOf(tools: Tools): string {
  return `^(${Object.keys(tools).join('|')})$`;
}
