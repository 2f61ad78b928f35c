// What a new run and a resumed one both make of their options.
import type { ToolSet } from '../../agents/formats/headless';
import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import type { RunnerChoice } from '../../runners/runners';
import { workerFor } from '../../runners/workers';
import { readTasks } from '../tasks/read-tasks';
import type { Task } from '../tasks/task';
import { readCap } from '../../runners/spending';
import { type EvalOptions, numberIn } from './options';
import type { Means } from './plan';
import type { Setup } from './setup';

export function soundTasks(project: Project, names?: readonly string[]): readonly Task[] {
  const { tasks, problems } = readTasks(project, names);
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) throw new MisslogError(`${error.path}:${error.line}: ${error.message}`);
  return tasks;
}

export async function meansFor(project: Project, options: EvalOptions, tasks: readonly Task[]): Promise<Means> {
  const [lanes, timeoutMs] = [numberIn(options, 'lanes'), 1000 * numberIn(options, 'timeout')];
  const cap = options.maxCost === undefined ? undefined : readCap(options.maxCost);
  const isCommand = options.agentCommand !== undefined;
  if (cap && isCommand)
    throw new MisslogError('--max-cost cannot hold for a command, which does not say what it spends.');
  if (options.model?.trim() === '') throw new MisslogError('--model must name a model, but it is empty.');
  const worker = await workerFor(project, options);
  const asksModel = tasks.some(({ graders }) => graders.some(({ kind }) => kind === 'model'));
  const judge = asksModel
    ? await (await import('../graders/judge')).judgeFor(project, { ...judgeIn(options), noSandbox: options.noSandbox })
    : undefined;
  const tools = tasks.length > 0 && tasks.every((task) => toolsFor(task, isCommand) !== 'all') ? 'read-only' : 'all';
  // The probe runs a command, which a reviewer cannot.
  const probes = !isCommand && !options.noProbe && tools === 'all';
  return { worker, judge, tools, lanes, timeoutMs, cap, probes };
}

/** A reviewer only reads. Nothing holds a command to that, so it keeps the sandbox. */
export function toolsFor({ review }: Task, isCommand: boolean): ToolSet {
  return review && !isCommand ? 'read-only' : 'all';
}

function judgeIn({ judge, judgeCommand, agent, agentCommand }: EvalOptions): RunnerChoice {
  if (judge === undefined) return judgeCommand === undefined ? { agent, agentCommand } : { agentCommand: judgeCommand };
  if (judgeCommand !== undefined) throw new MisslogError('Choose one of --judge and --judge-command.');
  return judge.includes(':') ? { model: judge } : { agent: judge };
}

/** The options that were given, as plain values. */
export function flagsOf(options: EvalOptions): Setup['flags'] {
  const tasks = options.tasks?.length ? [...options.tasks].sort() : undefined;
  const flags = Object.entries({ ...options, tasks, proposal: options.proposal?.title, resume: undefined });
  return Object.fromEntries(
    flags.flatMap(([name, value]) => (value === undefined || value === false ? [] : [[name, value]])),
  );
}
