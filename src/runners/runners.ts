import { agentById, AGENTS } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import { MisslogError } from '../project/errors';
import { type Project, requireTrust } from '../project/project';
import { listed } from '../project/wording';
import { agentRunner, commandRunner } from './agent-runner';
import { localRunner, localRunners } from './local-server';
import { findProgram } from './program';
import type { Runner } from './runner';
import { localModel, SERVERS } from './servers';

/** The flags `--agent`, `--agent-command` and `--model`, of which exactly one is given. */
export interface RunnerChoice {
  readonly agent?: string;
  readonly agentCommand?: string;
  /** `ollama:NAME` or `lmstudio:NAME`. */
  readonly model?: string;
}

/** Starts nothing and sends nothing. */
export async function runnerFor(project: Project, { agent, agentCommand, model }: RunnerChoice): Promise<Runner> {
  requireTrust(project);
  const [only, ...more] = [agent, agentCommand, model].filter((flag) => flag !== undefined);
  if (!only?.trim() || more.length > 0) {
    throw new MisslogError('Choose the model with one of --agent, --agent-command and --model.');
  }
  if (agentCommand) return commandRunner(project, agentCommand);
  if (model) return localRunner(...localModel(model, '--model'));
  const known = chosenAgent(only);
  return agentRunner(project, known, await known.headless());
}

export function chosenAgent(given: string): Agent {
  const known = agentById(given);
  if (known) return known;
  const ids = AGENTS.map(({ id }) => id);
  throw new MisslogError(`--agent must be ${listed(ids, 'or')}, but it is "${given}".`);
}

/** The agents on PATH and the local servers' models. It connects to those servers, so call it only when asked to. */
export async function availableRunners(project: Project): Promise<Runner[]> {
  requireTrust(project);
  return (await Promise.all([installedAgents(project), ...SERVERS.map(localRunners)])).flat();
}

export async function installedAgents(project: Project): Promise<Runner[]> {
  requireTrust(project);
  const agents = AGENTS.map(async (agent) => {
    const headless = await agent.headless();
    return findProgram(project, headless.program) ? [agentRunner(project, agent, headless)] : [];
  });
  return (await Promise.all(agents)).flat();
}
