import type { ToolSet } from '../agents/formats/headless';
import { MisslogError } from '../project/errors';
import { type Project, requireTrust } from '../project/project';
import { aboutAgent, aboutCommand } from './agent-runner';
import { runJob } from './job';
import { agentLauncher, commandLauncher, type Launcher } from './launchers';
import { findProgram } from './program';
import type { About } from './runner';
import { chosenAgent } from './runners';
import { findSandbox, type Sandbox } from './sandbox';
import type { Worker } from './worker';

/** The flags `--agent` or `--agent-command`, `--model` and `--no-sandbox`. */
export interface WorkerChoice {
  readonly agent?: string;
  readonly agentCommand?: string;
  /** By the agent's own name for it. A command gets it as MISSLOG_MODEL. */
  readonly model?: string;
  readonly noSandbox?: boolean;
}

/** Starts nothing, and refuses an agent that is not installed. */
export async function workerFor(project: Project, choice: WorkerChoice): Promise<Worker> {
  requireTrust(project);
  const [about, launcher] = await chosen(project, choice);
  let found: Promise<Sandbox | string> | undefined;
  const sandboxOf = async (tools: ToolSet) => {
    if (tools !== 'all' || choice.noSandbox) return undefined;
    const sandbox = await (found ??= findSandbox(project, launcher));
    if (typeof sandbox !== 'string') return sandbox;
    // Misslog allows a command nothing that it could not do in the person's terminal.
    if (!launcher.headless) return undefined;
    throw new MisslogError(
      `${about.name} may use every tool only in a sandbox, and ${sandbox}. Pass --no-sandbox to run it without one.`,
    );
  };
  return {
    ...about,
    sandboxFor: async (tools) => (await sandboxOf(tools))?.name ?? 'none',
    work: async (job) => runJob(project, { name: about.name, launcher, sandbox: await sandboxOf(job.tools) }, job),
  };
}

async function chosen(project: Project, { agent: id, agentCommand, model }: WorkerChoice): Promise<[About, Launcher]> {
  const [only, ...more] = [id, agentCommand].filter((flag) => flag !== undefined);
  if (!only?.trim() || more.length > 0)
    throw new MisslogError('Choose the agent with one of --agent and --agent-command.');
  if (agentCommand) return [aboutCommand(agentCommand), commandLauncher(agentCommand, model)];
  const agent = chosenAgent(only);
  const headless = await agent.headless();
  const program = findProgram(project, headless.program);
  if (!program)
    throw new MisslogError(`${agent.name} cannot be started, because "${headless.program}" is not on PATH.`);
  return [aboutAgent(agent, headless), agentLauncher(agent, headless, program, model)];
}
