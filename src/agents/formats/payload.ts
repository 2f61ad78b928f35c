import * as z from 'zod/mini';
import type { Action, HookCall } from './hook-dialect';

/** A field of the wrong type is dropped, so that the rest of a payload is still read. */
export const optionalText = z.catch(z.optional(z.string()), undefined);

export const filePath = z.string().check(z.minLength(1));

const envelope = z.object({
  session_id: optionalText,
  cwd: optionalText,
  prompt: optionalText,
  tool_name: optionalText,
  tool_input: z.optional(z.unknown()),
});

export type ToolReader = (input: unknown) => Action | undefined;

export function toolReader<Input>(schema: z.ZodMiniType<Input>, read: (input: Input) => Action): ToolReader {
  return (input) => {
    const parsed = schema.safeParse(input);
    return parsed.success ? read(parsed.data) : undefined;
  };
}

/** Reads the snake_case payload that most agents share. A tool that is not listed changes no file. */
export function readPayload(payload: unknown, tools: Readonly<Record<string, ToolReader>>): HookCall {
  const {
    session_id: session,
    cwd,
    prompt,
    tool_name: tool,
    tool_input: input,
  } = envelope.safeParse(payload).data ?? {};
  if (!tool) return { session, cwd, prompt };
  return { session, cwd, action: Object.hasOwn(tools, tool) ? tools[tool]?.(input) : { kind: 'harmless' } };
}
