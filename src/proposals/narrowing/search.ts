// The smallest narrowing: step by step, the one that gives up least for each wrong call that it lets pass.
import type { Guard } from '../../guards/schema';
import { maskAll } from '../../inbox/mask-secrets';
import { listFilesWithoutEvals } from '../../project/git';
import { pathMatcher } from '../../project/globs';
import type { Past } from '../../replay/past';
import { type Case, scopeOf } from './case';
import { purposeOf } from './purpose';
import { narrowedBy, type Step } from './step';
import { stepsFor } from './steps';

export interface Found {
  /** Each with the guard as it was before that step. */
  readonly steps: readonly (readonly [Guard, Step])[];
  readonly passing: readonly Case[];
}

/** Every step is tried with the guard itself, and none is taken after which one of `kept` might pass. */
export async function searchNarrowing(
  past: Past,
  guard: Guard,
  wrong: readonly Case[],
  kept: readonly Case[],
): Promise<Found> {
  const keepsPurpose = await purposeOf(past.project, guard, wrong);
  const isSafe = async (other: Guard) => {
    if (!(await keepsPurpose(other))) return false;
    for (const each of kept) if (!(await each.isCaughtBy(other))) return false;
    return true;
  };
  const options: { step: Step; passes: Case[] }[] = [];
  for (const step of await stepsToTry(past, guard, wrong)) {
    const other = narrowedBy(guard, step);
    const passes: Case[] = [];
    for (const each of wrong) if (other && (await each.isCaughtBy(other)) === false) passes.push(each);
    if (passes.length > (step.isPattern ? 1 : 0)) options.push({ step, passes });
  }

  const [steps, passing] = [[] as [Guard, Step][], new Set<Case>()];
  // The same call, made twice, is no reason to give up more.
  const gain = (passes: Case[]) =>
    new Set(passes.filter((each) => !passing.has(each)).map((each) => each.likeness ?? each)).size;
  const price = ({ step, passes }: (typeof options)[number]) => step.cost / (gain(passes) || Number.MIN_VALUE);
  let current = guard;
  for (;;) {
    const best = options.sort((a, b) => price(a) - price(b) || 0).shift();
    if (!best || gain(best.passes) === 0) return { steps, passing: wrong.filter((each) => passing.has(each)) };
    const isSetTwice = best.step.set !== undefined && steps.some(([, { field }]) => field === best.step.field);
    const next = isSetTwice ? undefined : narrowedBy(current, best.step);
    if (!next || !(await isSafe(next))) continue;
    steps.push([current, best.step]);
    for (const each of best.passes) passing.add(each);
    current = next;
  }
}

async function stepsToTry(past: Past, guard: Guard, wrong: readonly Case[]): Promise<Step[]> {
  const guarded =
    guard.kind === 'command' ? [] : (await listFilesWithoutEvals(past.project)).filter(pathMatcher(scopeOf(guard)));
  const all = await past.objects.settled(() => wrong.flatMap((each) => stepsFor(guard, each, guarded)));
  const steps = [...new Map(all.map((step) => [JSON.stringify([step.field, step.set, step.add]), step])).values()];
  // The config is committed, and a step may quote a session.
  const masked = await maskAll(steps.map(({ passes }) => passes));
  return steps.filter(({ add, passes }, index) => add?.length !== 0 && masked[index] === passes);
}
