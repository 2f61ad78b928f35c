import { logChoose, type Tally } from './proportions';
import { sumOf } from './rates';

/** One stratum's trials under two conditions. */
export type Pair = readonly [first: Tally, second: Tally];

export interface PValues {
  readonly twoSided: number;
  /** Against "the second passes less often". */
  readonly lower: number;
  /** Which way the second lies from what chance would give it. */
  readonly direction: -1 | 0 | 1;
}

/** Outcomes that are equally likely differ by this much in rounding. */
const TIE = 1e-7;

/**
 * The exact conditional test of a common odds ratio of 1 (Birch, 1964). Given each stratum's total, the second's passes
 * are a sum of hypergeometric counts. With one stratum this is Fisher's test.
 */
export function stratifiedTest(strata: readonly Pair[]): PValues {
  let [chances, seen] = [[1], 0];
  for (const [first, second] of strata) {
    const total = first.passed + second.passed;
    const [least, most] = [Math.max(0, total - first.trials), Math.min(total, second.trials)];
    const ways = logChoose(first.trials + second.trials, total);
    const own = Array.from({ length: most - least + 1 }, (_, more) =>
      Math.exp(logChoose(second.trials, least + more) + logChoose(first.trials, total - least - more) - ways),
    );
    chances = convolve(chances, own);
    seen += second.passed - least;
  }
  return pValuesOf(chances, seen);
}

/** The exact sign test. Each unit counts once, however large its difference, and a tie not at all. */
export function signTest(higher: number, lower: number): PValues {
  const units = higher + lower;
  const chances = Array.from({ length: units + 1 }, (_, count) => Math.exp(logChoose(units, count) - units * Math.LN2));
  return pValuesOf(chances, higher);
}

/** Holm's adjustment, in the order given. It holds however the comparisons depend on each other. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted: number[] = [];
  let highest = 0;
  for (const [rank, [index, p]] of [...pValues.entries()].sort(([, a], [, b]) => a - b).entries())
    adjusted[index] = highest = Math.min(1, Math.max(highest, p * (pValues.length - rank)));
  return adjusted;
}

/** Two-sided is the chance of all outcomes that are no more likely than the one seen. */
function pValuesOf(chances: readonly number[], seen: number): PValues {
  const share = (part: readonly number[]) => sumOf(part, Number) / sumOf(chances, Number);
  const limit = (chances[seen] ?? 0) * (1 + TIE);
  const excess = sumOf([...chances.entries()], ([count, chance]) => (seen - count) * chance);
  return {
    twoSided: share(chances.filter((chance) => chance <= limit)),
    lower: share(chances.slice(0, seen + 1)),
    direction: excess > TIE ? 1 : excess < -TIE ? -1 : 0,
  };
}

function convolve(one: readonly number[], other: readonly number[]): number[] {
  const sums = new Array<number>(one.length + other.length - 1).fill(0);
  one.forEach((a, i) => other.forEach((b, j) => (sums[i + j] = (sums[i + j] ?? 0) + a * b)));
  return sums;
}
