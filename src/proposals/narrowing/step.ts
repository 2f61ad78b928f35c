import { isDeepStrictEqual } from 'node:util';
import { type Guard, guardSchema } from '../../guards/schema';
import { APPEND, setJson } from '../../project/jsonc-edit';

/** One change to one setting of a guard: members for its list, or a new value. */
export interface Step {
  readonly field: string;
  readonly add?: readonly unknown[];
  readonly set?: string;
  /** What it lets pass, in words. */
  readonly passes: string;
  /** How much it gives up, counted in calls or files. */
  readonly cost: number;
  /** One call shows no pattern, even where nothing more exact would let it pass. */
  readonly isPattern?: boolean;
}

/** A general step gives up calls that nobody has seen, so it pays only where it stands for several exact ones. */
export const COSTS = { slight: 0.5, exact: 1, related: 1.5, general: 2.5 };

/** Undefined where that is no valid guard. */
export function narrowedBy(guard: Guard, step: Step): Guard | undefined {
  const value = step.set ?? [...listOf(guard, step), ...newMembers(guard, step)];
  return guardSchema.safeParse({ ...guard, [step.field]: value }).data;
}

/** The same in the config's text, where the lists keep their comments. */
export function writeStep(config: string, id: string, guard: Guard, step: Step): string {
  const at = ['guards', id, step.field];
  if (step.set !== undefined) return setJson(config, at, step.set);
  if (listOf(guard, step).length === 0) return setJson(config, at, newMembers(guard, step));
  return newMembers(guard, step).reduce<string>((text, member) => setJson(text, [...at, APPEND], member), config);
}

function listOf(guard: Guard, { field }: Step): unknown[] {
  const list: unknown = Reflect.get(guard, field);
  return Array.isArray(list) ? list : [];
}

function newMembers(guard: Guard, step: Step): unknown[] {
  return (step.add ?? []).filter((member) => !listOf(guard, step).some((other) => isDeepStrictEqual(member, other)));
}
