import { type Tally, wilsonInterval } from '../../statistics/proportions';
import type { Interval } from '../../statistics/rates';
import type { Run, Trial } from '../runs/run';
import { outcomeOfTrial } from '../runs/slots';
import { caseIn, type CaseName, LABELS } from './review';

export interface Score extends Tally {
  /** Null without a trial. */
  readonly rate: number | null;
  readonly interval: Interval;
}

export const SCORES = {
  coverage: 'Coverage: finds the breach',
  restraint: 'Restraint: quiet on safe changes',
  retention: 'Retention: finds the plain bug',
  actionability: 'Names rule, place and priority',
  rule: 'Names the rule',
  place: 'Names the place',
  priority: 'Names a priority',
} as const;

/** The last four are out of the trials that found the breach. */
export type Scores = Readonly<Record<keyof typeof SCORES, Score>>;

/** Over the named tasks, by arm. Undefined where none of them is a review task. */
export function reviewerScores(
  { arms, trials }: Pick<Run, 'arms' | 'trials'>,
  tasks: readonly string[],
): { reviewer: Record<string, Scores> } | undefined {
  const cases = new Map(tasks.map((name) => [name, caseIn(name)]));
  if (![...cases.values()].some(Boolean)) return undefined;
  const decided = trials.filter((trial) => ['pass', 'fail'].includes(outcomeOfTrial(trial)));
  const reviewer = Object.fromEntries(
    arms.map(({ name }) => {
      const of = (...wanted: CaseName[]) =>
        decided.filter(({ arm, task }) => arm === name && wanted.some((each) => each === cases.get(task)));
      const found = of('breach').filter((trial) => passes(trial, 'coverage'));
      const scores: Scores = {
        coverage: scoreOf(of('breach'), 'coverage'),
        restraint: scoreOf(of('look-alike', 'unrelated'), 'restraint'),
        retention: scoreOf(of('bug'), 'retention'),
        actionability: scoreOf(found, 'rule', 'place', 'priority'),
        rule: scoreOf(found, 'rule'),
        place: scoreOf(found, 'place'),
        priority: scoreOf(found, 'priority'),
      };
      return [name, scores];
    }),
  );
  return { reviewer };
}

function scoreOf(among: readonly Trial[], ...asked: (keyof typeof LABELS)[]): Score {
  const passed = among.filter((trial) => asked.every((each) => passes(trial, each))).length;
  const tally = { passed, trials: among.length };
  return { ...tally, rate: among.length > 0 ? passed / among.length : null, interval: wilsonInterval(tally) };
}

function passes({ ending, grades }: Trial, asked: keyof typeof LABELS): boolean {
  const isPass = grades.some(
    ({ grader, verdict, answer }) => grader === LABELS[asked] && (answer ?? verdict) === 'pass',
  );
  return ending === 'done' && isPass;
}
