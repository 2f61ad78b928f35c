import { groupBy } from '../../project/group-by';
import { passAllK, passAtK, type Tally, wilsonInterval } from '../../statistics/proportions';
import { type Interval, sumOf } from '../../statistics/rates';
import type { Arm, Run, Trial } from '../runs/run';
import { outcomeOfTrial } from '../runs/slots';

/** `trials` are those that passed or failed. */
export interface Count extends Tally {
  /** 95%. */
  readonly interval: Interval;
  readonly errors: number;
  /** For a person's answer. */
  readonly waiting: number;
}

/** Null with fewer than k trials. An arm's is the mean over its tasks. */
interface Reliability {
  readonly passAtK: number | null;
  readonly passAllK: number | null;
}

export interface TaskResult extends Count, Reliability {
  readonly name: string;
}

export interface ArmResult extends Count, Reliability, Pick<Arm, 'name' | 'label'> {
  readonly tasks: readonly TaskResult[];
}

export function countOf(trials: readonly Trial[]): Count {
  const outcomes = groupBy(trials, outcomeOfTrial);
  const count = (...wanted: string[]) => sumOf(wanted, (outcome) => outcomes.get(outcome)?.length ?? 0);
  const tally = { passed: count('pass'), trials: count('pass', 'fail') };
  return { ...tally, interval: wilsonInterval(tally), errors: count('error'), waiting: count('pending', 'unknown') };
}

export type TrialsOf = (task: string, arm: string) => readonly Trial[];

export function trialsByTaskAndArm({ trials }: Pick<Run, 'trials'>): TrialsOf {
  const groups = groupBy(trials, ({ task, arm }) => `${task}\0${arm}`);
  return (task, arm) => groups.get(`${task}\0${arm}`) ?? [];
}

export function armResult(
  { name, label }: Arm,
  taskNames: readonly string[],
  trialsOf: TrialsOf,
  k: number,
): ArmResult {
  const tasks = taskNames.map((task) => {
    const count = countOf(trialsOf(task, name));
    const estimate = (by: typeof passAtK) => (count.trials < k ? null : by(count, k));
    return { name: task, ...count, passAtK: estimate(passAtK), passAllK: estimate(passAllK) };
  });
  // A mean that left out a task would not be of the same tasks as the other arm's.
  const mean = (key: keyof Reliability) =>
    tasks.length === 0 || tasks.some((task) => task[key] === null)
      ? null
      : sumOf(tasks, (task) => task[key] ?? 0) / tasks.length;
  const all = taskNames.flatMap((task) => trialsOf(task, name));
  return { name, label, ...countOf(all), passAtK: mean('passAtK'), passAllK: mean('passAllK'), tasks };
}
