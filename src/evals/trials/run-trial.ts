import { availableParallelism, loadavg } from 'node:os';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { messageOf, MisslogError } from '../../project/errors';
import type { Failure } from '../../runners/program';
import type { Job } from '../../runners/worker';
import { stepsDocument } from '../../sessions/document';
import { type Grade, outcomeOf } from '../graders/grade';
import type { Slot, Trial } from '../runs/run';
import type { Task } from '../tasks/task';
import type { Ledger } from './ledger';
import { hooksIn, reachesIn, scriptsRun } from './observe';
import type { EvalPlan } from './plan';
import { trialCopy } from './trial-copy';
import { type Confinement, gradeWithin } from './walled-grading';

/** What the trials of one run share. */
export interface Bench extends Confinement {
  readonly plan: EvalPlan;
  readonly ledger: Ledger;
  readonly signal: AbortSignal;
  /** Lets one trial be graded at a time, as the tests of two could want the same port. */
  inTurn(grade: () => Promise<Grade[]>): Promise<Grade[]>;
}

export interface Attempt {
  readonly trial: Trial;
  readonly transcript: string;
  readonly diff: string;
  /** The agent's, and so worth another attempt. */
  readonly failure?: Failure;
}

/** One attempt, in a copy of its own. */
export async function runTrial(bench: Bench, task: Task, slot: Slot): Promise<Attempt> {
  const { plan, ledger, signal } = bench;
  const copy = await trialCopy(plan, slot, { signal });
  try {
    const work = await ledger.work(jobIn(bench, copy, task.request), true);
    signal.throwIfAborted();
    const isCommand = plan.run.agentCommand !== undefined;
    const seen = {
      flags: reachesIn(work, copy, isCommand),
      hooks: await hooksIn(plan, slot.arm, copy),
      load:
        process.platform === 'win32'
          ? undefined
          : Math.round((100 * (loadavg()[0] ?? 0)) / availableParallelism()) / 100,
    };
    const steps = isCommand ? [...work.steps.slice(0, 1), { type: 'reply', text: work.output } as const] : work.steps;
    // The title names no arm, so that neither a model nor a person who grades it knows which this is.
    const transcript = stepsDocument(`${task.name}, by ${plan.worker.name}`, steps, copy.root);
    const commands = isCommand ? undefined : scriptsRun(work.steps);

    let [diff, grades]: [string, Grade[]] = ['', []];
    try {
      diff = await copy.diff();
    } catch (error) {
      if (!(error instanceof MisslogError)) throw error;
      grades = [
        {
          kind: 'unchanged',
          grader: 'unchanged: .git',
          verdict: 'fail',
          detail: `The agent left no repository to grade: ${messageOf(error)}`,
        },
      ];
    }
    if (work.ending === 'done' && grades.length === 0)
      grades = await bench.inTurn(() =>
        gradeWithin(bench, copy, task, { transcript, commands, judge: plan.judge, signal }),
      );
    signal.throwIfAborted();

    const broken = outcomeOf(grades) === 'error' ? grades.find(({ verdict }) => verdict === 'error') : undefined;
    const error = work.error?.message ?? (broken && `The grader "${broken.grader}" could not run. ${broken.detail}`);
    const ending = error !== undefined ? 'error' : work.ending === 'timed-out' ? 'timed-out' : 'done';
    const { usage, ms, model } = work;
    const trial: Trial = {
      ...slot,
      ending,
      error,
      grades,
      ...seen,
      usage,
      ms,
      model,
      finishedAt: new Date().toISOString(),
    };
    return { trial, transcript, diff, failure: work.error };
  } finally {
    await copy.dispose();
  }
}

export function jobIn({ plan, hidden, signal }: Bench, copy: ScratchCopy, prompt: string): Job {
  return { cwd: copy.root, env: copy.env, prompt, tools: 'all', hidden, signal, timeoutMs: plan.timeoutMs };
}
