// The one place where a run calls an agent.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolSet } from '../../agents/formats/headless';
import { MisslogError } from '../../project/errors';
import { billed, leftToSpend } from '../../runners/spending';
import { bothEnds } from '../../runners/work-record';
import type { Job, Work, Worker } from '../../runners/worker';
import { describeCost } from '../../sessions/cost';
import { totalUsage } from '../../sessions/digest';
import { stepsDocument } from '../../sessions/document';
import type { Call } from '../runs/run';
import { toolsOf } from './choose-workers';
import { Halt, type StepContext } from './context';

/** Before each further try. */
const PAUSES_MS = { crash: [1000, 5000], 'rate-limit': [20_000, 60_000], 'sign-in': [] };
const KEPT_MESSAGE = 4000;

export interface AgentCall extends Pick<Job, 'prompt' | 'env' | 'hidden'> {
  readonly round: number;
  /** `work` by default. A command gets it as MISSLOG_ROLE. */
  readonly role?: string;
  /** The step's by default. */
  readonly tools?: ToolSet;
  /** The person's tree by default, whose work is then kept safe, and where the guards judge what changes. */
  readonly cwd?: string;
}

/**
 * Keeps the cost cap, tries again after a crash or a rate limit, and records each call. It throws a `Halt` where the
 * run cannot go on. A call that timed out, or a command that exited with an error, is noted and given back.
 */
export async function callAgent(context: StepContext, request: AgentCall): Promise<Work> {
  const { worker, run, signal } = context;
  if (!worker) throw new MisslogError('With --check-only, no agent is called.');
  const overBudget = () =>
    new Halt(
      'exhausted',
      `The cost cap is reached, at ${describeCost(run.usage) ?? 'its limit'}. Resume with a higher --max-cost.`,
    );
  for (let tries = 0; ; tries++) {
    signal.throwIfAborted();
    if (leftToSpend(run.settings.maxCost, run.usage) <= 0) throw overBudget();
    const work = await callOnce(context, worker, request);
    signal.throwIfAborted();
    if (run.settings.maxCost !== undefined && billed(work.usage) === undefined && !work.error)
      context.note(`${worker.name} does not say what it costs, so the cost cap cannot hold it.`);
    if (work.ending === 'over-budget') throw overBudget();
    if (work.ending === 'timed-out')
      context.note(`${worker.name} was stopped at its time limit in round ${request.round}.`);
    if (!work.error) return work;
    // A command's exit code says little, and the checks will tell what it did.
    if (worker.id === 'command') {
      context.note(work.error.message);
      return work;
    }
    const pause = PAUSES_MS[work.error.kind][tries];
    if (pause === undefined) throw new Halt('blocked', work.error.message);
    context.progress(`${work.error.message} Trying again in ${pause / 1000} s.`);
    await sleep(pause, undefined, { signal });
  }
}

async function callOnce(context: StepContext, worker: Worker, request: AgentCall): Promise<Work> {
  const { project, run, step, visit, tree, folder, signal } = context;
  const { round, role = 'work', cwd = project.root, tools = toolsOf(step, run.settings) } = request;
  const isElsewhere = cwd !== project.root;
  if (!isElsewhere) await tree.beforeAgent();
  const transcript = `calls/${run.visits.length}-${visit.calls.length + 1}.md`;
  const call: Call = { round, role, agent: worker.id, from: Date.now(), usage: {}, transcript, isElsewhere };
  visit.calls.push(call);
  await context.save();
  context.progress(`Round ${round}: ${worker.name} is ${role === 'grade' ? 'grading' : 'working'}.`);

  const env = { ...request.env, MISSLOG_ROLE: role, MISSLOG_STEP: step.id, MISSLOG_ROUND: String(round) };
  const maxDollars = leftToSpend(run.settings.maxCost, run.usage);
  const work = await worker.work({ ...request, cwd, tools, env, signal, maxDollars, timeoutMs: step.timeoutMs });
  const { ending, usage, model, error } = work;
  const message = bothEnds(work.message, KEPT_MESSAGE);
  Object.assign(call, { to: Date.now(), ending, usage, model, error: error?.message, message });
  if (!isElsewhere) tree.afterAgent();
  run.usage = totalUsage([run.usage, usage]);
  mkdirSync(path.join(folder, 'calls'), { recursive: true });
  writeFileSync(path.join(folder, transcript), stepsDocument(`${step.id}, round ${round}: ${role}`, work.steps, cwd));
  await context.save();
  return work;
}
