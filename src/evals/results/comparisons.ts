import { holm, type Pair, signTest, stratifiedTest } from '../../statistics/exact-tests';
import { sumOf } from '../../statistics/rates';
import { AFTER } from '../runs/run';
import { type GraderDifference, graderDifferences, type Ratio, ratiosOf } from './differences';
import { countOf, type TrialsOf } from './tallies';

export const LEVEL = 0.05;

/** `after` against one other arm, on the tasks that have a result in both. */
export interface Comparison {
  readonly arm: string;
  /**
   * Of `after`. `too-few` is where no outcome of so few trials could have been significant. `no-evidence` is where the
   * arm has the same files, or a stand-in did the work, whatever the figures are.
   */
  readonly verdict: 'better' | 'worse' | 'not-shown' | 'too-few' | 'no-evidence';
  /** Two-sided, exact and stratified by task. Like the other p-values, it is adjusted for the number of comparisons. */
  readonly p: number;
  readonly smallestP: number;
  /** The sign test, in which each task counts once. */
  readonly byTask: { readonly better: number; readonly worse: number; readonly same: number; readonly p: number };
  readonly graders: readonly GraderDifference[];
  readonly ratios: readonly Ratio[];
}

export function compareArms(others: readonly string[], tasks: readonly string[], trialsOf: TrialsOf): Comparison[] {
  const tested = others.map((arm) => {
    const trials = tasks.map((task) => [trialsOf(task, arm), trialsOf(task, AFTER)] as const);
    const pairs = trials
      .map(([first, second]): Pair => [countOf(first), countOf(second)])
      .filter((pair) => pair.every((tally) => tally.trials > 0));
    const signs = pairs.map(([a, b]) => Math.sign(b.passed * a.trials - a.passed * b.trials));
    const count = (wanted: number) => sumOf(signs, (sign) => Number(sign === wanted));
    return { arm, trials, pairs, exact: stratifiedTest(pairs), better: count(1), worse: count(-1), same: count(0) };
  });
  const exactPs = holm(tested.map(({ exact }) => exact.twoSided));
  const signPs = holm(tested.map(({ better, worse }) => signTest(better, worse).twoSided));
  const smallestPs = holm(tested.map(({ pairs }) => stratifiedTest(pairs.map(mostExtreme)).twoSided));
  return tested.map(({ arm, trials, exact, better, worse, same }, index) => {
    const [p, smallestP] = [exactPs[index] ?? 1, smallestPs[index] ?? 1];
    const shown = exact.direction > 0 ? 'better' : 'worse';
    return {
      arm,
      verdict: isSignificant(p) ? shown : isSignificant(smallestP) ? 'not-shown' : 'too-few',
      p,
      smallestP,
      byTask: { better, worse, same, p: signPs[index] ?? 1 },
      graders: graderDifferences(trials),
      ratios: ratiosOf(trials),
    };
  });
}

/** Whether any outcome of a run of this size could be significant. */
export function canTell(tasks: number, trials: number, comparisons: number): boolean {
  const tally = { passed: 0, trials };
  const pairs = Array.from({ length: tasks }, () => mostExtreme([tally, tally]));
  return isSignificant(stratifiedTest(pairs).twoSided * comparisons);
}

/** Whether any task has a result in both arms. */
export function isTested({ byTask: { better, worse, same } }: Comparison): boolean {
  return better + worse + same > 0;
}

/** Small counts give exactly 0.05, which rounding must not decide. */
export function isSignificant(p: number): boolean {
  return p <= LEVEL + 1e-9;
}

function mostExtreme([first, second]: Pair): Pair {
  return [
    { ...first, passed: 0 },
    { ...second, passed: second.trials },
  ];
}
