// The test payload of `doctor`. It is refused in the agent's dialect before the gate, so that nothing counts it.
import type { HookDialect, Reply } from './hook-dialect';
import { fieldsOf, textOf } from './payload';

export function probePayload(word: string): object {
  return { misslog_probe: word };
}

/** Undefined for a real call. A model cannot make one look like a probe, as it writes only a tool's input. */
export function answerProbe(dialect: HookDialect, payload: unknown): Reply | undefined {
  const word = textOf(fieldsOf(payload).misslog_probe);
  return word === undefined ? undefined : dialect.reply('pre-tool', { block: word });
}
