import { groupBy } from '../../project/group-by';
import type { Run } from '../runs/run';
import { standingsOf, type TaskStanding, type TaskTally } from '../tasks/standing';
import type { Task } from '../tasks/task';
import { standInOf } from './stand-in';
import { countOf } from './tallies';

type Version = Pick<Task, 'name' | 'digest'>;

export const STANDING_WORDS: Partial<Record<TaskStanding['standing'], readonly [label: string, meaning: string]>> = {
  'nobody-passes': ['nobody passes', 'It is more likely broken than hard, so read its transcripts.'],
  regression: ['regression task', 'It cannot show a gain, and stays to catch a loss.'],
};

/** Each summary in a list of runs looks at all the earlier ones. */
const known = new WeakMap<Run, (TaskTally & Version)[]>();

/** One for each run of each task as it is now, with all arms together. */
export function talliesIn(runs: readonly Run[], tasks: readonly Version[]): TaskTally[] {
  const digests = new Map(tasks.map(({ name, digest }) => [name, digest]));
  return runs.flatMap(talliesOf).filter(({ name, digest }) => digests.get(name) === digest);
}

/** What a stand-in did counts only for a task that no real model has tried. */
export function standingsIn(runs: readonly Run[], tasks: readonly Version[]): TaskStanding[] {
  const real = talliesIn(
    runs.filter((run) => !standInOf(run)),
    tasks,
  ).filter(({ trials }) => trials > 0);
  const tried = new Set(real.map(({ name }) => name));
  const untried = tasks.filter(({ name }) => !tried.has(name));
  const scripted = standingsOf(talliesIn(runs, untried)).map((each) => ({ ...each, byStandIn: true }));
  return [...standingsOf(real), ...scripted];
}

function talliesOf(run: Run): (TaskTally & Version)[] {
  let tallies = known.get(run);
  if (!tallies) {
    const trials = groupBy(run.trials, ({ task }) => task);
    tallies = run.tasks.map(({ name, digest }) => ({ name, digest, ...countOf(trials.get(name) ?? []) }));
    known.set(run, tallies);
  }
  return tallies;
}
