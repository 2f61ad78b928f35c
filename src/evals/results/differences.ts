// What else differs between two arms: which graders failed, and what a trial took.
import { groupBy } from '../../project/group-by';
import { sumOf } from '../../statistics/rates';
import type { Trial } from '../runs/run';

/** For each task, the trials of the other arm and of `after`. */
type Paired = readonly (readonly [other: readonly Trial[], after: readonly Trial[]])[];

const TIME_LIMIT = 'the time limit';

interface Failures {
  readonly failed: number;
  readonly graded: number;
}

export interface GraderDifference {
  readonly task: string;
  readonly grader: string;
  readonly other: Failures;
  readonly after: Failures;
}

export interface Ratio {
  readonly of: keyof typeof AMOUNTS;
  /** For one trial, with every task weighing the same. */
  readonly other: number;
  readonly after: number;
  /** `after` over the other. */
  readonly ratio: number;
}

const AMOUNTS = {
  credits: ({ usage }) => usage.credits,
  dollars: ({ usage }) => usage.dollars,
  tokens: ({ usage: { inputTokens, outputTokens } }) =>
    (inputTokens ?? outputTokens) === undefined ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0),
  seconds: ({ ms }) => ms / 1000,
} satisfies Record<string, (trial: Trial) => number | undefined>;

/** The largest first. */
export function graderDifferences(paired: Paired): GraderDifference[] {
  const gap = ({ other, after }: GraderDifference) =>
    Math.abs(after.failed / after.graded - other.failed / other.graded);
  return paired
    .flatMap(([others, afters]) => {
      const after = failuresByGrader(afters);
      return [...failuresByGrader(others)].flatMap(([grader, other]) => {
        const own = after.get(grader);
        return own ? { task: others[0]?.task ?? '', grader, other, after: own } : [];
      });
    })
    .filter((difference) => gap(difference) > 0)
    .sort((a, b) => gap(b) - gap(a));
}

function failuresByGrader(trials: readonly Trial[]): Map<string, Failures> {
  const verdicts = trials
    .filter(({ ending }) => ending !== 'error')
    .flatMap(({ ending, grades }) => [
      ...grades.map(({ grader, verdict, answer }) => ({ grader, verdict: answer ?? verdict })),
      { grader: TIME_LIMIT, verdict: ending === 'timed-out' ? 'fail' : 'pass' },
    ])
    .filter(({ verdict }) => verdict === 'pass' || verdict === 'fail');
  return new Map(
    [...groupBy(verdicts, ({ grader }) => grader)].map(([grader, own]) => [
      grader,
      { failed: sumOf(own, ({ verdict }) => Number(verdict === 'fail')), graded: own.length },
    ]),
  );
}

/** An amount that an agent does not record has no ratio. */
export function ratiosOf(paired: Paired): Ratio[] {
  const mean = (values: readonly number[]) => sumOf(values, Number) / values.length;
  return (Object.keys(AMOUNTS) as Ratio['of'][]).flatMap((of) => {
    const meanOf = (trials: readonly Trial[]) =>
      mean(trials.flatMap((trial) => (trial.ending === 'error' ? [] : (AMOUNTS[of](trial) ?? []))));
    const both = paired
      .map(([others, afters]) => [meanOf(others), meanOf(afters)] as const)
      .filter((means) => !means.some(Number.isNaN));
    const [other, after] = [mean(both.map(([first]) => first)), mean(both.map(([, second]) => second))];
    return other > 0 ? { of, other, after, ratio: after / other } : [];
  });
}
