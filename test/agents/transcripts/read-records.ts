import assert from 'node:assert/strict';
import { fieldsOf } from '../../../src/agents/formats/payload';
import type { AppendedFormat, ReaderMemory, Step } from '../../../src/agents/formats/transcript';

/** What the index would keep of a value: no undefined members, nothing shared. */
export function stored<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}

export function isDropped(format: AppendedFormat, record: object): boolean {
  return format.isDispensable?.(Buffer.from(JSON.stringify(record))) ?? false;
}

/** Stores the memory after each record, as reading may stop anywhere, and checks that no line is dropped wrongly. */
export function readRecords(format: AppendedFormat, records: readonly object[], first: ReaderMemory = {}): Step[] {
  let memory = stored(first);
  return records.flatMap((record) => {
    const steps = stored(format.read(fieldsOf(stored(record)), memory));
    memory = stored(memory);
    const needed = steps.filter((step) => step.type !== 'result' || step.failed);
    if (isDropped(format, record)) assert.deepEqual(needed, []);
    return steps;
  });
}

export function only<Type extends Step['type']>(steps: readonly Step[], ...types: Type[]) {
  return steps.filter((step): step is Extract<Step, { type: Type }> => types.some((type) => type === step.type));
}

export function promptsIn(steps: readonly Step[]): string[] {
  return only(steps, 'prompt').map(({ text }) => text);
}

/** Input and output tokens, where a later step replaces an earlier one of its key. */
export function tokensIn(steps: readonly Step[]): number[] {
  const latest = [...new Map(only(steps, 'usage').map((step) => [step.key, step])).values()];
  return (['inputTokens', 'outputTokens'] as const).map((kind) =>
    latest.reduce((sum, step) => sum + (step[kind] ?? 0), 0),
  );
}
