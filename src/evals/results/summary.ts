import { sumOf } from '../../statistics/rates';
import { reviewerScores, type Scores } from '../reviewer/scores';
import { AFTER, type Run, type Slot, type Trial } from '../runs/run';
import { silentArms } from '../runs/slots';
import { distinctRuns } from '../runs/distinct-runs';
import type { TaskStanding } from '../tasks/standing';
import { caveatsOf } from './caveats';
import { compareArms, type Comparison } from './comparisons';
import { type Conclusion, conclusionOf, twinsOf } from './conclusion';
import { type Agreement, agreementIn } from './queue';
import { regressionsOf } from './regression';
import { standInOf } from './stand-in';
import { standingsIn } from './standings';
import { type ArmResult, armResult, trialsByTaskAndArm } from './tallies';

/** With k as large as the number of trials, pass@k and pass^k could only be 0 or 1. */
const USUAL_K = 3;

export interface TaskSet {
  /** By name: `before` and `after`, or `after` and one for each item that was taken out. */
  readonly arms: Readonly<Record<string, ArmResult>>;
  readonly comparisons: readonly Comparison[];
  /** By arm. Absent without a review task. */
  readonly reviewer?: Readonly<Record<string, Scores>>;
}

/** Its own `arms` and `comparisons` leave out the held-out tasks. */
export interface Figures
  extends
    TaskSet,
    Pick<Run, 'id' | 'state' | 'startedAt' | 'agent' | 'agentName' | 'sandbox' | 'trialsEach' | 'spent'> {
  /** Null where it was not pinned. */
  readonly model: string | null;
  /** Those that the trials named. */
  readonly models: readonly string[];
  /** In trials, with those that ended in an error as not done. */
  readonly progress: { readonly done: number; readonly total: number };
  /** False for a stand-in for a model, and where all arms have the same files. Such a run says nothing about whether a harness helps. */
  readonly isEvidence: boolean;
  readonly k: number;
  readonly heldOut: TaskSet | null;
  /** Empty where the run shows none. */
  readonly regressions: readonly string[];
  /** Over this run and the earlier ones. */
  readonly standings: readonly TaskStanding[];
  readonly flags: readonly (Slot & Trial['flags'][number])[];
  readonly silentArms: readonly string[];
  /** For each core. */
  readonly load: { readonly mean: number; readonly highest: number } | null;
  /** Null where no model graded. */
  readonly agreement: Agreement | null;
}

export interface Summary extends Figures, Conclusion {
  /** What this can and cannot say. */
  readonly caveats: readonly string[];
}

/** `runs` are the clone's, from which a task's standing and a model grader's record come. */
export function summarise(run: Run, runs: readonly Run[] = []): Summary {
  const { id, state, startedAt, agent, agentName, sandbox, trialsEach, spent, trials } = run;
  const [isReal, twins] = [!standInOf(run), twinsOf(run)];
  const isEvidence = isReal && twins.length < run.arms.length - 1;
  const others = distinctRuns([run, ...runs]).slice(1);
  const earlier = others.filter((each) => each.startedAt < startedAt && !standInOf(each) === isReal);
  const [trialsOf, k] = [trialsByTaskAndArm(run), Math.min(USUAL_K, trialsEach)];
  const setOf = (isHeldOut: boolean): TaskSet => {
    const tasks = run.tasks.filter(({ holdout }) => holdout === isHeldOut).map(({ name }) => name);
    const compared = run.arms.map(({ name }) => name).filter((name) => name !== AFTER && tasks.length > 0);
    return {
      arms: Object.fromEntries(run.arms.map((arm) => [arm.name, armResult(arm, tasks, trialsOf, k)])),
      comparisons: compareArms(compared, tasks, trialsOf),
      ...reviewerScores(run, tasks),
    };
  };
  const [tuned, heldOut] = [setOf(false), run.tasks.some(({ holdout }) => holdout) ? setOf(true) : null];
  const shown = (set: TaskSet): TaskSet => ({
    ...set,
    comparisons: set.comparisons.map((each) =>
      isReal && !twins.includes(each.arm) ? each : { ...each, verdict: 'no-evidence' },
    ),
  });
  const loads = trials.flatMap(({ load }) => load ?? []);
  const byModel = new Set(
    trials.flatMap(({ grades }) => grades.filter(({ kind }) => kind === 'model').map(({ grader }) => grader)),
  );
  const figures: Figures = {
    ...{ id, state, startedAt, agent, agentName, sandbox, trialsEach, spent, isEvidence, k, ...shown(tuned) },
    heldOut: heldOut && shown(heldOut),
    model: run.model ?? null,
    models: [...new Set(trials.flatMap(({ model }) => model ?? []))].sort(),
    progress: {
      done: trials.filter(({ ending }) => ending !== 'error').length,
      total: run.tasks.length * run.arms.length * trialsEach,
    },
    regressions: regressionsOf(
      run,
      earlier.filter((each) => each.agent === agent),
      [...tuned.comparisons, ...(heldOut?.comparisons ?? [])],
    ),
    standings: standingsIn([run, ...earlier], run.tasks),
    flags: trials.flatMap(({ task, arm, number, flags }) => flags.map((flag) => ({ task, arm, number, ...flag }))),
    silentArms: silentArms(run),
    load: loads.length > 0 ? { mean: sumOf(loads, Number) / loads.length, highest: Math.max(...loads) } : null,
    agreement: byModel.size > 0 ? agreementIn([run, ...others], ({ grader }) => byModel.has(grader)) : null,
  };
  return { ...conclusionOf(run, figures), ...figures, caveats: caveatsOf(run, figures) };
}
