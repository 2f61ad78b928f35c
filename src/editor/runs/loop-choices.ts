// The questions before a loop or a flow. Each gives undefined where the person backs out.
import { listFlows } from '../../flows/definitions/find-flows';
import type { Flow } from '../../flows/definitions/flow';
import { localModelOf } from '../../flows/engine/choose-workers';
import type { Run, Settings } from '../../flows/runs/run';
import { listRuns } from '../../flows/runs/store';
import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { installedAgents } from '../../runners/runners';
import { askText, type Choice, pick } from '../display/ask';
import { details } from '../display/rows';

const STEP = { title: 'Run a Loop or a Flow', ignoreFocusOut: true };

/** One that cannot run comes last, and choosing it says why. */
export async function chooseFlow(project: Project): Promise<string | undefined> {
  const items = listFlows(project)
    .toSorted((a, b) => Math.sign(a.problems.length) - Math.sign(b.problems.length))
    .map(({ name, kind, description, problems: [problem] }) => ({
      icon: problem && 'circle-slash',
      label: name,
      description: kind,
      detail: problem ?? description,
      name,
    }));
  return (await pick(items, { ...STEP, placeHolder: 'Which one?' }))?.name;
}

/** The agent of the latest run comes first. Nothing is asked where every step names its own. */
export async function chooseAgent(project: Project, flow: Flow): Promise<Settings | undefined> {
  if (flow.steps.every((step) => step.agent ?? step.agentCommand ?? localModelOf(step))) return {};
  const { agent, agentCommand, model } =
    listRuns(project).find(({ settings }) => settings.agent ?? settings.agentCommand ?? settings.model)?.settings ?? {};
  const installed = await installedAgents(project);
  const last = agentCommand ?? (agent === undefined ? model : installed.find(({ id }) => id === agent)?.name);
  const typed = (key: 'agentCommand' | 'model', prompt: string) => async () => {
    const text = (await askText({ ...STEP, prompt }))?.trim();
    return text ? { [key]: text } : undefined;
  };
  const items: (Choice & { settings: () => Settings | Promise<Settings | undefined> })[] = [
    ...(last ? [{ label: last, description: 'as last time', settings: () => ({ agent, agentCommand, model }) }] : []),
    ...installed
      .filter(({ id }) => id !== agent)
      .map(({ id, name }) => ({ label: name, settings: () => ({ agent: id }) })),
    {
      label: 'A command…',
      settings: typed('agentCommand', 'A program that reads the prompt on stdin, and works in its current folder'),
    },
    { label: 'A local model…', settings: typed('model', 'ollama:NAME or lmstudio:NAME') },
  ];
  return (await pick(items, { ...STEP, placeHolder: 'Which agent?' }))?.settings();
}

/** Failing checks and a metric are a task in themselves. */
export async function askForTask({ steps }: Flow, value?: string): Promise<string | undefined> {
  if (steps.every(({ kind }) => kind === 'convergence' || kind === 'experiment')) return value ?? '';
  return (await askText({ ...STEP, prompt: 'What is the task?', value }))?.trim();
}

export async function chooseLoopRun(title: string, runs: readonly Run[], ifNone: string): Promise<string | undefined> {
  if (runs.length === 0) throw new MisslogError(ifNone);
  if (runs.length === 1) return runs[0]?.id;
  const items = runs.map(({ id, flow, state, task }) => ({
    label: flow.name,
    description: details(state, id),
    detail: task,
    id,
  }));
  return (await pick(items, { title, matchOnDescription: true, matchOnDetail: true }))?.id;
}
