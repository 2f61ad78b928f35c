import { groupBy } from '../../project/group-by';

/** With fewer trials, a task that passes half of the time would too often seem to pass always, or never. */
const FEWEST_TRIALS = 6;

export interface TaskTally {
  readonly name: string;
  readonly passed: number;
  /** Those that passed or failed. */
  readonly trials: number;
}

export interface TaskStanding extends TaskTally {
  /** `nobody-passes` is more likely a broken task than a hard one. A `regression` task has always passed. */
  readonly standing: 'too-early' | 'nobody-passes' | 'regression' | 'mixed';
  /** No real model has tried the task. */
  readonly byStandIn?: boolean;
}

/** Takes the tallies of any number of runs and arms. Leave out those from before a task's digest changed. */
export function standingsOf(tallies: readonly TaskTally[]): TaskStanding[] {
  return [...groupBy(tallies, ({ name }) => name)].map(([name, own]) => {
    const sum = (key: 'passed' | 'trials') => own.reduce((total, tally) => total + tally[key], 0);
    const [passed, trials] = [sum('passed'), sum('trials')];
    const extreme = trials < FEWEST_TRIALS ? 'too-early' : passed === 0 ? 'nobody-passes' : 'regression';
    return { name, passed, trials, standing: passed > 0 && passed < trials ? 'mixed' : extreme };
  });
}
