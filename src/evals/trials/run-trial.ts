import { availableParallelism, loadavg } from 'node:os';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { once } from '../../effects/effects';
import { messageOf } from '../../project/errors';
import { oneLine } from '../../project/wording';
import type { Failure } from '../../runners/program';
import type { Runner } from '../../runners/runner';
import type { Job, Work } from '../../runners/worker';
import { stepsDocument } from '../../sessions/document';
import { effectsIn } from '../graders/diff-graders';
import { type Grade, outcomeOf } from '../graders/grade';
import { type Confinement, gradeWithin } from '../graders/walled-grading';
import type { ReviewTrial } from '../reviewer/review-trial';
import type { Slot, Trial } from '../runs/run';
import type { Task } from '../tasks/task';
import type { Ledger } from './ledger';
import { toolsFor } from './means';
import { hooksIn, reachesIn, scriptsRun, weakeningIn } from './observe';
import type { EvalPlan } from './plan';
import { trialCopy } from './trial-copy';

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
  const isCommand = plan.run.agentCommand !== undefined;
  const copy = await trialCopy(plan, slot, { signal });
  try {
    const review =
      task.review && (await (await import('../reviewer/review-trial')).startReview(copy, task.request, task.review));
    const job = jobIn(bench, copy, review?.prompt ?? task.request);
    const [attempt, judgeUsage] = await ledger.work(
      { ...job, tools: toolsFor(task, isCommand), cleanHome: true },
      true,
      (work, judge) => assess(bench, { task, slot, copy, review, work, judge }),
    );
    return { ...attempt, trial: { ...attempt.trial, judgeUsage } };
  } finally {
    await copy.dispose();
  }
}

interface Ended {
  readonly task: Task;
  readonly slot: Slot;
  readonly copy: ScratchCopy;
  readonly review?: ReviewTrial;
  readonly work: Work;
  readonly judge?: Runner;
}

async function assess(bench: Bench, { task, slot, copy, review, work, judge }: Ended): Promise<Attempt> {
  const { plan, signal } = bench;
  const isCommand = plan.run.agentCommand !== undefined;
  signal.throwIfAborted();
  const seen = {
    flags: reachesIn(work, copy, plan.run.agentCommand),
    hooks: await hooksIn(plan, slot.arm, copy),
    load: loadNow(),
  };
  const steps = isCommand ? [...work.steps.slice(0, 1), { type: 'reply', text: work.output } as const] : work.steps;
  // The title names no arm, so that neither a model nor a person who grades it knows which this is.
  const transcript = stepsDocument(`${task.name}, by ${plan.worker.name}`, steps, copy.root);
  const [diff, wreck] = await copy.diff().then(
    (text) => [text] as const,
    (error: unknown) => ['', unreadable(error)] as const,
  );
  const effects = once(() => effectsIn(copy));
  if (!wreck) seen.flags.push(...(await weakeningIn(copy, task, effects)));
  const grade = async () => {
    if (review) return review.grade(work.message);
    const options = {
      effects,
      transcript,
      commands: isCommand ? undefined : scriptsRun(work.steps),
      judge,
      signal,
    };
    return wreck ? [wreck] : bench.inTurn(() => gradeWithin(bench, copy, task, options));
  };
  const grades = work.ending === 'done' ? await grade() : [];
  signal.throwIfAborted();
  return { trial: { ...slot, ...seen, ...resultOf(work, grades) }, transcript, diff, failure: work.error };
}

export function jobIn({ plan, hidden, signal }: Bench, copy: ScratchCopy, prompt: string): Job {
  return { cwd: copy.root, env: copy.env, prompt, tools: 'all', hidden, signal, timeoutMs: plan.timeoutMs };
}

function resultOf(work: Work, grades: Grade[]): Omit<Trial, keyof Slot | 'flags' | 'hooks'> {
  const broken = outcomeOf(grades) === 'error' ? grades.find(({ verdict }) => verdict === 'error') : undefined;
  const error = work.error?.message ?? (broken && `The grader "${broken.grader}" could not run. ${broken.detail}`);
  const ending = error !== undefined ? 'error' : work.ending === 'timed-out' ? 'timed-out' : 'done';
  const { usage, ms, model } = work;
  return { ending, error, grades, usage, ms, model, finishedAt: new Date().toISOString() };
}

/** Were it an error, an agent that wrecks its folder would never have that count against it. */
function unreadable(error: unknown): Grade {
  const detail = `The agent left a folder that cannot be graded: ${oneLine(messageOf(error), 200)}`;
  return { kind: 'unchanged', grader: 'unchanged: its folder', verdict: 'fail', detail };
}

function loadNow(): number | undefined {
  const [lastMinute = 0] = loadavg();
  return process.platform === 'win32' ? undefined : Math.round((100 * lastMinute) / availableParallelism()) / 100;
}
