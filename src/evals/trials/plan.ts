import { agentById } from '../../agents/agents';
import type { ToolSet } from '../../agents/formats/headless';
import type { Project } from '../../project/project';
import { counted, someOf } from '../../project/wording';
import type { Runner } from '../../runners/runner';
import type { Worker } from '../../runners/worker';
import { canTell } from '../results/comparisons';
import { AFTER, type Run } from '../runs/run';
import { slotsLeft } from '../runs/slots';
import type { Task } from '../tasks/task';
import type { Cap } from '../../runners/spending';
import type { Setup } from './setup';

/** Who works and grades, and within what limits. */
export interface Means {
  readonly worker: Worker;
  /** Set where a task has a model grader. */
  readonly judge?: Runner;
  /** What the most demanding task needs. */
  readonly tools: ToolSet;
  readonly lanes: number;
  readonly timeoutMs: number;
  readonly cap?: Cap;
  readonly probes: boolean;
}

export interface EvalPlan extends Means {
  readonly project: Project;
  /** As it will be stored, or as it was left. */
  readonly run: Run;
  readonly tasks: readonly Task[];
  readonly setup: Setup;
}

/** What going ahead will pay for. An attempt that ends in an error is made again, on top of these. */
export function paidFor({ run, tasks, probes }: EvalPlan): { trials: number; probes: number; questions: number } {
  const slots = slotsLeft(run);
  const asked = new Map(
    tasks.map(({ name, graders }) => [name, graders.filter(({ kind }) => kind === 'model').length]),
  );
  const questions = slots.reduce((sum, { task }) => sum + (asked.get(task) ?? 0), 0);
  return { trials: slots.length, probes: Number(probes && slots.length > 0), questions };
}

/** For the person, before they agree. */
export function describePlan(plan: EvalPlan): string[] {
  const { run, worker, judge } = plan;
  const { trials, probes, questions } = paidFor(plan);
  const arms = run.arms.map(({ name, label, differs, without }) => {
    const how =
      differs.length > 0
        ? `differs in ${someOf(differs)}`
        : `is identical to "${AFTER}", so any difference will be chance`;
    const title = name === `without ${without}` ? name : `${name}: ${label}`;
    return `  ${title}${name === AFTER || differs.join() === without ? '' : `, which ${how}`}`;
  });
  const done = run.tasks.length * run.arms.length * run.trialsEach - trials;
  const sum = [
    counted(run.tasks.length, 'task'),
    counted(run.arms.length, 'arm'),
    counted(run.trialsEach, 'trial'),
  ].join(' × ');
  const parts = [sum, ...(done > 0 ? [`less ${done} finished`] : []), ...(probes > 0 ? ['and a short probe'] : [])];
  return [
    `${counted(trials + probes, 'run')} of ${worker.name} will be paid for: ${parts.join(', ')}.`,
    ...(judge && questions > 0
      ? [
          `${judge.name} will also answer ${counted(questions, 'question')} for the model graders${leavesOutJudge(plan) ? ', which the cost cap cannot count' : ''}.`,
        ]
      : []),
    ...arms,
    ...(isTooSmall(run)
      ? ['With so few trials, no outcome can tell the arms apart. Run more to learn which is better.']
      : []),
    ...run.notes,
  ];
}

/** Why the run cannot say which harness is better, in a few words. */
export function doubtAbout({ run }: EvalPlan): string | undefined {
  const others = run.arms.filter(({ name }) => name !== AFTER);
  if (others.length > 0 && others.every(({ differs }) => differs.length === 0))
    return 'The harnesses are identical, so any difference will be chance.';
  return isTooSmall(run) ? 'So few trials cannot tell which harness is better.' : undefined;
}

/** Held-out tasks are tested apart, and a shard is only part of a run. */
function isTooSmall({ tasks, trialsEach, arms, shard }: Run): boolean {
  const tested = tasks.filter(({ holdout }) => !holdout).length || tasks.length;
  // The exact test is not worth its time for a run that is plainly large enough.
  return !shard && tested * trialsEach < 20 && !canTell(tested, trialsEach, arms.length - 1);
}

/** Only agents say what they spend, and two of them have only tokens in common. */
function leavesOutJudge({ cap, judge, worker }: EvalPlan): boolean {
  return !!cap && !!judge && judge.id !== worker.id && (cap.unit === 'billed' || !agentById(judge.id));
}
