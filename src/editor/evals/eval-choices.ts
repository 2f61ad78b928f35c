// The questions before a run. Each gives undefined where the person backs out.
import type { ArmChoice } from '../../evals/arms/make-arms';
import { listRuns } from '../../evals/runs/store';
import { readTasks } from '../../evals/tasks/read-tasks';
import { USUAL } from '../../evals/trials/options';
import { messageOf, MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { counted } from '../../project/wording';
import { installedAgents } from '../../runners/runners';
import { type WorkerChoice, workerFor } from '../../runners/workers';
import { chooseItemToLeaveOut } from '../commands/choose-item';
import { askText, type Choice, pick, pickMany } from '../display/ask';
import type { Repository } from '../workspace/repository';
import { NO_TASK } from './eval-task-commands';

const STEP = { title: 'Run Eval', ignoreFocusOut: true };

/** Those that were made from `miss` are ticked, and otherwise all. */
export async function chooseTasks(project: Project, miss?: number): Promise<string[] | undefined> {
  const { tasks, problems } = readTasks(project);
  const [problem] = problems;
  if (tasks.length === 0)
    throw new MisslogError(problem ? `${problem.path}:${problem.line}: ${problem.message}` : NO_TASK);
  if (tasks.length === 1) return tasks.map(({ name }) => name);
  const own = tasks.filter(({ misses }) => miss !== undefined && misses.includes(miss));
  const items = tasks.map((task) => ({
    label: task.name,
    description: task.holdout ? 'held out' : undefined,
    picked: own.length === 0 || own.includes(task) || task.holdout,
    name: task.name,
  }));
  const chosen = await pickMany(items, { ...STEP, placeHolder: 'Which tasks?' });
  return chosen?.length ? chosen.map(({ name }) => name) : undefined;
}

export async function chooseArms(repository: Repository): Promise<ArmChoice | undefined> {
  const ways: (Choice & { ask: () => Promise<ArmChoice | undefined> | ArmChoice })[] = [
    {
      label: 'HEAD against the working tree',
      description: 'tries your uncommitted changes to the harness',
      ask: () => ({}),
    },
    { label: 'One commit against another…', ask: chooseCommits },
    { label: 'Without one item…', ask: () => chooseItem(repository) },
    { label: 'Without each item in turn', ask: () => ({ ablate: true }) },
  ];
  return (await pick(ways, { ...STEP, placeHolder: 'Which harnesses are compared?' }))?.ask();
}

/** Whoever did the latest run comes first, with its model. */
export async function chooseWorker(project: Project): Promise<WorkerChoice | undefined> {
  const [latest] = listRuns(project);
  const agents = (await installedAgents(project)).map(({ id, name }) => ({ name, id, choice: { agent: id } }));
  const { agentCommand } = latest ?? {};
  const known = [
    ...agents,
    ...(agentCommand ? [{ name: agentCommand, id: latest?.agent, choice: { agentCommand } }] : []),
  ];
  const items: (Choice & { choice?: WorkerChoice })[] = known
    .sort((a, b) => Number(b.id === latest?.agent) - Number(a.id === latest?.agent))
    .map(({ name, id, choice }) => ({
      label: name,
      description: id === latest?.agent ? 'as last time' : undefined,
      choice: { ...choice, model: id === latest?.agent ? latest?.model : undefined },
    }));
  const chosen = await pick([...items, { label: 'A command…' }], {
    ...STEP,
    placeHolder: agents.length > 0 ? 'Which agent?' : "Which agent? No agent's command line is on PATH.",
  });
  if (!chosen) return undefined;
  if (chosen.choice) return confined(project, chosen.choice);
  const typed = await askFor('A program that reads the prompt on stdin, and works in its current folder');
  return typed ? { agentCommand: typed } : undefined;
}

export async function chooseTrials(): Promise<number | undefined> {
  const items = [USUAL.trials, 3, 10, 20].map((trials) => ({ label: counted(trials, 'trial'), trials }));
  return (await pick(items, { ...STEP, placeHolder: 'How many for each task, with each harness?' }))?.trials;
}

async function askFor(prompt: string, value?: string) {
  return (await askText({ ...STEP, prompt, value }))?.trim();
}

async function chooseCommits(): Promise<ArmChoice | undefined> {
  const before = await askFor('Before: the harness as of which commit?', 'HEAD~1');
  const after = before && (await askFor('After: the harness as of which commit?', 'HEAD'));
  return after ? { before, after } : undefined;
}

async function chooseItem(repository: Repository): Promise<ArmChoice | undefined> {
  const without = await chooseItemToLeaveOut(await repository.current(), STEP.title);
  return without === undefined ? undefined : { without };
}

/** Where there is no sandbox, Enter alone does not go on without one. */
async function confined(project: Project, choice: WorkerChoice): Promise<WorkerChoice | undefined> {
  const worker = await workerFor(project, choice);
  try {
    await worker.sandboxFor('all');
    return choice;
  } catch (error) {
    if (!(error instanceof MisslogError)) throw error;
    const items = [
      { label: 'Cancel', detail: messageOf(error), goesOn: false },
      {
        icon: 'warning',
        label: 'Run without a sandbox',
        detail: 'The agent can then read and change all your files.',
        goesOn: true,
      },
    ];
    const chosen = await pick(items, { ...STEP, placeHolder: 'No sandbox was found' });
    return chosen?.goesOn ? { ...choice, noSandbox: true } : undefined;
  }
}
