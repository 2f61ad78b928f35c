import type { Conclusion } from '../evals/results/conclusion';
import { type Summary, summarise, type TaskSet } from '../evals/results/summary';
import type { Count } from '../evals/results/tallies';
import { listRuns } from '../evals/runs/store';
import type { Overview } from '../overview/overview';
import type { Answer } from './answer';

const [MOST_RUNS, MOST_ARMS, MOST_CAVEATS] = [10, 60, 30];

export interface EvalsSection {
  readonly answer: Answer;
  /** The latest first. */
  readonly runs: readonly SharedRun[];
  readonly leftOut: number;
}

export interface SharedRun extends Conclusion, Pick<Summary, 'id' | 'startedAt' | 'caveats'> {
  /** A person's command is not named. */
  readonly agent: string;
  readonly arms: readonly SharedArm[];
}

export interface SharedArm extends Count {
  readonly name: string;
  readonly label: string;
  readonly isHeldOut: boolean;
}

const NO_RUN: Answer = {
  headline: 'No eval has been run',
  detail: 'Make a task with "misslog eval new MISS", and compare two harnesses on it with "misslog eval run".',
  tone: 'unknown',
};

export function evalsSection({ project }: Overview): EvalsSection {
  const all = listRuns(project);
  const runs = all.slice(0, MOST_RUNS).map((run) => {
    const summary = summarise(run, all);
    const { id, startedAt, headline, detail, tone, caveats } = summary;
    const agent = run.agentCommand === undefined ? run.agentName : 'a command';
    const arms = [...armsOf(summary, false), ...armsOf(summary.heldOut, true)].slice(0, MOST_ARMS);
    return { id, startedAt, headline, detail, tone, caveats: caveats.slice(0, MOST_CAVEATS), agent, arms };
  });
  const { headline, detail, tone } = runs[0] ?? NO_RUN;
  return { answer: { headline, detail, tone }, runs, leftOut: all.length - runs.length };
}

function armsOf(set: TaskSet | null, isHeldOut: boolean): SharedArm[] {
  return Object.values(set?.arms ?? {}).flatMap(({ name, label, tasks, passed, trials, interval, errors, waiting }) =>
    tasks.length > 0 ? { name, label, isHeldOut, passed, trials, interval, errors, waiting } : [],
  );
}
