// Who works on each step. All are found before the first step runs.
import { agentById } from '../../agents/agents';
import type { ToolSet } from '../../agents/formats/headless';
import { readConfig } from '../../config/read-config';
import { messageOf, MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { listed } from '../../project/wording';
import { installedAgents } from '../../runners/runners';
import type { Worker } from '../../runners/worker';
import { type WorkerChoice, workerFor } from '../../runners/workers';
import { type Flow, type FlowStep, nameOfPlace } from '../definitions/flow';
import type { Settings } from '../runs/run';
import { forAnyFolder, missingPart } from './agent-command';

/** Settles the run's own agent, so that a resume uses the same one. */
export async function withAgent(project: Project, flow: Flow, settings: Settings): Promise<Settings> {
  const { agent, agentCommand, checkOnly } = settings;
  // harness-kit's --agent takes a command.
  if (agent?.trim() && agentCommand === undefined && !agentById(agent)) {
    // A word that is no program is a misspelt agent, which is refused with the agents' names.
    const isMisspelt = /^[\w-]+$/.test(agent) && missingPart(project, agent);
    return isMisspelt ? settings : { ...settings, agent: undefined, agentCommand: agent };
  }
  if (
    checkOnly ||
    (agent ?? agentCommand) !== undefined ||
    flow.steps.every((step) => namesItsAgent(step) || localModelOf(step, settings))
  )
    return settings;
  const fromKit = process.env.HARNESS_AGENT_CMD?.trim();
  if (fromKit) return { ...settings, agentCommand: fromKit };

  const installed = (await installedAgents(project)).map(({ id }) => id);
  const configured = readConfig(project).agents.find((id) => installed.includes(id));
  if (configured ?? installed.length === 1) return { ...settings, agent: configured ?? installed[0] };
  const found = installed.length > 0 ? `${listed(installed)} are installed` : 'none is on PATH';
  throw new MisslogError(`"${flow.name}" needs an agent, and ${found}. Choose with --agent or --agent-command.`);
}

export async function chooseWorkers(project: Project, flow: Flow, settings: Settings): Promise<Map<string, Worker>> {
  const workers = new Map<string, Worker>();
  for (const step of settings.checkOnly ? [] : flow.steps) {
    const refusal = (field: string, cause: string) =>
      new MisslogError(
        `${nameOfPlace(flow)}: "${field}"${flow.steps.length > 1 ? ` of the step "${step.id}"` : ''}: ${cause}`,
      );
    if (step.tools === 'all' && !settings.allTools) throw refusal('tools', 'Allowing every tool needs --all-tools.');
    const local = localModelOf(step, settings);
    if (local) {
      const { localWorkerFor } = await import('../experiment/local-choice');
      workers.set(step.id, await localWorkerFor(project, flow, step, settings, local));
      continue;
    }
    if (settings.advise) throw new MisslogError('--advise is for a local model, such as --model ollama:NAME.');
    const { agent, agentCommand, model } = namesItsAgent(step) ? step : settings;
    const command = agentCommand && step.kind === 'experiment' ? forAnyFolder(project, agentCommand) : agentCommand;
    const choice = { agent, agentCommand: command, model: step.model ?? model, noSandbox: settings.noSandbox };
    const worker = await workerOf(project, choice).catch((error: unknown) => {
      throw namesItsAgent(step)
        ? refusal(agent ? 'agent' : 'agentCommand', messageOf(error).replace(/^--agent/, 'It'))
        : error;
    });
    await worker.sandboxFor(toolsOf(step, settings));
    workers.set(step.id, worker);
  }
  return workers;
}

export function toolsOf({ tools }: FlowStep, { allTools }: Settings): ToolSet {
  return tools ?? (allTools ? 'all' : 'edits');
}

/** Beside an agent, a model's name is that agent's to read. */
export function localModelOf(
  step: Pick<Settings, 'agent' | 'agentCommand' | 'model'>,
  settings: Settings = {},
): string | undefined {
  const { agent, agentCommand, model } = (step.agent ?? step.agentCommand ?? step.model) ? step : settings;
  return (agent ?? agentCommand) === undefined && /^(?:local$|(?:ollama|lmstudio)(?::|$))/.test(model ?? '')
    ? model
    : undefined;
}

function namesItsAgent({ agent, agentCommand }: FlowStep): boolean {
  return (agent ?? agentCommand) !== undefined;
}

async function workerOf(project: Project, choice: WorkerChoice): Promise<Worker> {
  const missing = missingPart(project, choice.agentCommand ?? '');
  if (missing) throw new MisslogError(`The agent cannot be started, because "${missing}" was not found.`);
  return workerFor(project, choice);
}
