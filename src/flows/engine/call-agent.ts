// The one place where a run calls an agent.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { ToolSet } from '../../agents/formats/headless';
import { MisslogError } from '../../project/errors';
import { BACKOFF, withRetries } from '../../runners/retries';
import { costIn, readCap, whyUncounted } from '../../runners/spending';
import { bothEnds } from '../../runners/work-record';
import type { Job, Work, Worker } from '../../runners/worker';
import { describeCost } from '../../sessions/cost';
import { totalUsage } from '../../sessions/digest';
import { stepsDocument } from '../../sessions/document';
import type { Call, RunRecord } from '../runs/run';
import { toolsOf } from './choose-workers';
import { Halt, type StepContext } from './context';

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
  const { work, failure } = await withRetries({ backoff: BACKOFF, signal }, async () => {
    signal.throwIfAborted();
    const tried = await callOnce(context, worker, request, dollarsLeft(context, worker));
    signal.throwIfAborted();
    if (tried.error) context.progress(tried.error.message);
    // A command's exit code says little, and the checks will tell what it did.
    return { work: tried, failure: worker.id === 'command' ? undefined : tried.error };
  });
  if (failure) throw new Halt('blocked', failure.message);
  if (work.ending === 'over-budget') throw atCap(run);
  if (work.ending === 'timed-out')
    context.note(
      `${worker.name} was stopped at its time limit${request.round > 0 ? ` in round ${request.round}` : ''}.`,
    );
  if (work.error) context.note(work.error.message);
  if (work.note) context.note(work.note);
  return work;
}

/** Throws where the cap allows no further call. */
function dollarsLeft({ run, note }: StepContext, worker: Worker): number | undefined {
  if (run.settings.maxCost === undefined) return undefined;
  const cap = readCap(String(run.settings.maxCost));
  const left = cap.amount - (costIn(cap, run.usage) ?? 0);
  if (left <= 0) throw atCap(run);
  const isUncounted = ({ agent, ending, usage }: Call) =>
    agent === worker.id && ending === 'done' && costIn(cap, usage) === undefined;
  if (worker.id === 'command') note('A command does not say what it spends, so the cost cap does not count it.');
  else if (run.visits.some(({ calls }) => calls.some(isUncounted)))
    throw new Halt('blocked', whyUncounted(worker.name, cap));
  return cap.unit === 'billed' ? left : undefined;
}

function atCap({ usage }: RunRecord): Halt {
  return new Halt(
    'exhausted',
    `The cost cap is reached, after ${describeCost(usage) ?? 'one call'}. Raise --max-cost to go on.`,
  );
}

async function callOnce(context: StepContext, worker: Worker, request: AgentCall, maxDollars?: number): Promise<Work> {
  const { project, run, step, visit, tree, folder, signal } = context;
  const { round, role = 'work', cwd = project.root, tools = toolsOf(step, run.settings) } = request;
  const isElsewhere = cwd !== project.root;
  if (!isElsewhere) await tree.beforeAgent();
  const transcript = `calls/${run.visits.length}-${visit.calls.length + 1}.md`;
  const call: Call = { round, role, agent: worker.id, from: Date.now(), usage: {}, transcript, isElsewhere };
  visit.calls.push(call);
  await context.save();
  // A step's first call comes before the rounds of its loop.
  const doing = `${worker.name} is ${role === 'grade' ? 'grading' : 'working'}.`;
  context.progress(round > 0 ? `Round ${round}: ${doing}` : doing);

  const env = { ...request.env, MISSLOG_ROLE: role, MISSLOG_STEP: step.id, MISSLOG_ROUND: String(round) };
  const work = await worker.work({ ...request, cwd, tools, env, signal, maxDollars, timeoutMs: step.timeoutMs });
  const { ending, usage, model, error } = work;
  const message = bothEnds(work.message, KEPT_MESSAGE);
  Object.assign(call, { to: Date.now(), ending, usage, model, error: error?.message, message });
  if (!isElsewhere) tree.afterAgent();
  if (tools === 'all' && work.sandbox === 'none' && worker.id === 'command' && !run.settings.noSandbox)
    context.note(`This machine has no sandbox, so ${worker.name} ran without one.`);
  run.usage = totalUsage([run.usage, usage]);
  mkdirSync(path.join(folder, 'calls'), { recursive: true });
  const title = `${step.id}${round > 0 ? `, round ${round}` : ''}: ${role}`;
  writeFileSync(path.join(folder, transcript), stepsDocument(title, work.steps, cwd));
  // While the next command runs. A failure shows at the next save.
  setImmediate(() => void context.save().catch(() => undefined));
  return work;
}
