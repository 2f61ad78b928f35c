import { LAUNCHER_PATH } from '../../agents/formats/hook-dialect';
import type { Usage } from '../../agents/formats/transcript';
import { inLanes } from '../../copies/lanes';
import { messageOf } from '../../project/errors';
import { git } from '../../project/git';
import { whileLive } from '../../project/live';
import { withoutOrphans } from '../../project/reaper';
import { commandLauncher } from '../../runners/launchers';
import { findSandbox } from '../../runners/sandbox';
import type { Host } from '../../setup/runtime';
import type { Confinement } from '../graders/walled-grading';
import type { Run, Trial } from '../runs/run';
import { slotsLeft, slotsOf } from '../runs/slots';
import { findRun, readRun, runFolder, writeTrial } from '../runs/store';
import { BACKOFF, type Backoff, withRetries } from '../../runners/retries';
import { Ledger, Stop } from './ledger';
import type { EvalPlan } from './plan';
import { probe } from './probe';
import { type Bench, runTrial } from './run-trial';
import { removeSetup, writeSetup } from './setup';

const MOST_ERRORS_IN_A_ROW = 3;

export interface Progress {
  /** Trials that have ended, also before a resume. */
  readonly done: number;
  readonly total: number;
  readonly spent: Usage;
  /** The one that has just ended. Absent at the start. */
  readonly trial?: Trial;
}

export interface RunOptions {
  /** Lends the trials' hooks their runtime. */
  readonly host: Host;
  /** Ends every child. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly backoff?: Backoff;
}

/** Gives the stored run. One that was cancelled, or met its cap or too many errors, says so in `stopped`. */
export async function runEval(plan: EvalPlan, options: RunOptions): Promise<Run> {
  const {
    project,
    run: { id },
  } = plan;
  await whileLive(project, runFolder(project, id), async () => {
    await writeSetup(project, id, plan.setup);
    // Another process may have gone on with it since it was planned.
    const run = findRun(project, id) ?? plan.run;
    const ledger = new Ledger(plan, run);
    await ledger.save({ stopped: undefined });
    try {
      await withoutOrphans(() => runSlots(plan, run, ledger, options));
    } catch (error) {
      const isCancelled = options.signal?.aborted === true;
      await ledger.save({ stopped: isCancelled ? 'It was interrupted.' : messageOf(error) });
      if (!isCancelled && !(error instanceof Stop)) throw error;
    }
  });
  const run = readRun(project, id);
  if (run.state === 'finished') removeSetup(project, id);
  return run;
}

async function runSlots(plan: EvalPlan, run: Run, ledger: Ledger, options: RunOptions): Promise<void> {
  const { host, onProgress, backoff = BACKOFF, signal = new AbortController().signal } = options;
  const [slots, total] = [slotsLeft(run), slotsOf(run).length];
  const [first] = slots;
  if (!first) return;
  let [done, inARow] = [total - slots.length, 0];
  onProgress?.({ done, total, spent: ledger.spent });
  if ([...plan.setup.arms.values()].some((files) => files.get(LAUNCHER_PATH)))
    await (await import('../../setup/runtime')).installRuntime(host);

  let grading: Promise<unknown> = Promise.resolve();
  const inTurn: Bench['inTurn'] = (grade) => (grading = grading.then(grade, grade));
  const bench = { ...(await confinementOf(plan)), plan, ledger, signal, inTurn };
  const { failure } = plan.probes ? await withRetries({ backoff, signal }, () => probe(bench, first.task)) : {};
  if (failure) throw new Stop(`The probe failed, so no trial was started. ${failure.message}`);

  const stopping = new AbortController();
  const noMore = AbortSignal.any([signal, stopping.signal]);
  const tasks = new Map(plan.tasks.map((task) => [task.name, task]));
  await inLanes(plan.lanes, slots, noMore, async (slot) => {
    try {
      const task = tasks.get(slot.task);
      if (!task) throw new Stop(`The task ${slot.task} is gone.`);
      const {
        trial,
        failure: last,
        ...texts
      } = await withRetries({ backoff, signal: noMore }, () => runTrial(bench, task, slot));
      await writeTrial(plan.project, run.id, trial, texts);
      onProgress?.({ done: ++done, total, spent: ledger.spent, trial });
      inARow = trial.ending === 'error' ? inARow + 1 : 0;
      if (last && last.kind !== 'crash') throw new Stop(last.message);
      if (inARow >= MOST_ERRORS_IN_A_ROW) throw new Stop(`${inARow} trials in a row ended in an error. ${trial.error}`);
    } catch (error) {
      stopping.abort(error);
      throw stopping.signal.reason;
    }
  });
}

async function confinementOf({ project, run }: EvalPlan): Promise<Confinement> {
  if (run.sandbox === 'none') return { hidden: [] };
  // Each worktree has the tasks too.
  const listing = await git(project, ['worktree', 'list', '--porcelain']);
  const hidden = [project.root, project.gitDir ?? [], listing.match(/(?<=^worktree ).+/gm) ?? []].flat();
  const sandbox = run.sandbox === 'agent' ? undefined : await findSandbox(project, commandLauncher(''));
  if (typeof sandbox === 'string') throw new Stop(`The graders need the sandbox, and ${sandbox}.`);
  return { hidden, around: sandbox?.around };
}
