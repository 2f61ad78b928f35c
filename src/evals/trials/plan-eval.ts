import { agentById } from '../../agents/agents';
import { MisslogError } from '../../project/errors';
import { git } from '../../project/git';
import { EVALS_PATH, type Project, requireRepository, requireTrust } from '../../project/project';
import { newRunId } from '../../project/run-id';
import { sha256 } from '../../project/sha256';
import { makeArms } from '../arms/make-arms';
import { takeSnapshot } from '../arms/snapshot';
import { type Start, startOf } from '../arms/starts';
import { asksLoopback } from '../results/stand-in';
import { patchFileOf } from '../reviewer/review';
import { AFTER, type Run } from '../runs/run';

import { applyToStart } from '../tasks/patches';
import { HIDDEN_FILE, type Task } from '../tasks/task';
import { flagsOf, meansFor, soundTasks } from './means';
import { notesOn } from './notes';
import { type EvalOptions, numberIn, readShard } from './options';
import type { EvalPlan } from './plan';

import type { Setup } from './setup';

/** Takes the snapshot, and refuses bad input. It starts no agent and stores nothing. */
export async function planEval(project: Project, options: EvalOptions, signal?: AbortSignal): Promise<EvalPlan> {
  requireTrust(project);
  requireRepository(project, 'An eval');
  if (options.resume !== undefined && options.resume !== false)
    return (await import('./plan-resume')).planResume(project, options);

  const trialsEach = numberIn(options, 'trials');
  const shard = options.shard === undefined ? undefined : readShard(options.shard);
  const all = soundTasks(project, options.tasks);
  if (all.length === 0) throw new MisslogError(`${EVALS_PATH} has no task. Make one with "misslog eval new MISS".`);
  // They come sorted by their code units, which no locale changes.
  const tasks = all.filter((_, position) => !shard || position % shard.count === shard.index - 1);
  const means = await meansFor(project, options, tasks);
  const { worker } = means;
  const [snapshot, sandbox] = await Promise.all([takeSnapshot(project), worker.sandboxFor(means.tools)]);
  const { arms, notes } = await makeArms(snapshot, options, agentById(worker.id)?.id);
  const starts = new Map<string, Start>();
  for (const task of tasks) starts.set(task.name, await startOf(snapshot, task));
  const setup = { flags: flagsOf(options), starts, arms: new Map(arms.map(({ name, files }) => [name, files])) };
  for (const task of tasks) await requireApplying({ project, setup }, task, signal);

  const startedAt = new Date().toISOString();
  const run: Run = {
    id: newRunId(startedAt),
    state: 'interrupted',
    startedAt,
    agent: worker.id,
    agentName: worker.name,
    agentCommand: options.agentCommand,
    model: options.model,
    loopback: (await asksLoopback(worker.id)) || undefined,
    sandbox,
    trialsEach,
    shard: shard && { ...shard, allTasks: all.map(({ name }) => name), digest: await digestOf(project, all) },
    arms: arms.map(({ name, label, digest, differs, without }) => ({ name, label, digest, differs, without })),
    tasks: tasks.map(({ name, digest, holdout, misses }) => ({ name, digest, holdout, misses: [...misses] })),
    spent: {},
    notes: [...notes, ...notesOn({ snapshot, arms, tasks, worker, sandbox, tools: means.tools })],
    trials: [],
  };
  return { ...means, project, run, tasks, setup };
}

/** Lets a merge tell shards that ran other tasks under the same names, or on other code. */
async function digestOf(project: Project, tasks: readonly Task[]): Promise<string> {
  const code = tasks.some(({ base }) => base === undefined) ? await git(project, ['rev-parse', 'HEAD^{tree}']) : '';
  return sha256(JSON.stringify([code.trim(), ...tasks.map(({ digest }) => digest)]));
}

/** In a copy of its own, as trying a patch leaves its contents among git's objects. */
async function requireApplying(plan: { project: Project; setup: Setup }, task: Task, signal?: AbortSignal) {
  const { name, hidden, review } = task;
  const [file, patch] = review ? [patchFileOf(review.case), review.patch] : [HIDDEN_FILE, hidden];
  if (!patch) return;
  const { trialCopy } = await import('./trial-copy');
  const copy = await trialCopy(plan, { task: name, arm: AFTER }, { dependencies: false, signal });
  await applyToStart(copy, task.path.replace(/[^/]+$/, file), patch).finally(() => copy.dispose());
}
