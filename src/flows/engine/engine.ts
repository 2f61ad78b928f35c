import { readConfig } from '../../config/read-config';
import { MisslogError } from '../../project/errors';
import { whileLive } from '../../project/live';
import { type Project, requireRepository, requireTrust } from '../../project/project';
import { withoutOrphans } from '../../project/reaper';
import { newRunId } from '../../project/run-id';
import { readCap } from '../../runners/spending';
import { readFlow } from '../definitions/find-flows';
import type { Run, RunRecord, Settings } from '../runs/run';
import { forgetOldCopies, killMark, listRuns, readRun, runFolder, runsFolder } from '../runs/store';
import { chooseWorkers, localModelOf, withAgent } from './choose-workers';
import type { Surface } from './context';
import { walkSteps } from './walk-steps';

export interface Request extends Settings {
  readonly name: string;
  /** The person's words. */
  readonly task?: string;
}

/** Throws, with nothing run, for a bad definition or a missing agent. A cancelled run comes back as `interrupted`. */
export async function startRun(
  project: Project,
  { name, task = '', ...given }: Request,
  surface: Surface,
): Promise<Run> {
  requireTrust(project);
  const flow = readFlow(project, name);
  if (flow.needsTask && !task.trim()) throw new MisslogError(`Say what to do: misslog run ${flow.name} "the task"`);
  if (!given.checkOnly) requireRepository(project, 'A run');
  const unchecked = flow.steps.find(({ kind }) => kind !== 'convergence' && kind !== 'experiment');
  if (given.checkOnly && unchecked)
    throw new MisslogError(`--check-only calls no agent, and "${unchecked.id}" cannot be judged without one.`);
  for (const step of given.checkOnly ? [] : flow.steps)
    if (step.kind === 'experiment')
      await (await import('../experiment/targets')).targetsOf(project, flow, step.target, given.target);
  const [guards, settings] = [guardsOf(project), await withAgent(project, flow, given)];
  forgetOldCopies(project);
  const startedAt = new Date().toISOString();
  const record = { flow, guards, task, settings, startedAt, visits: [], usage: {}, notes: [], displaced: [] };
  return drive(project, newRunId(startedAt), record, surface);
}

/** `id` may be `latest`, or a flow's name for its latest run. `changes` replace what the run was started with. */
export async function resumeRun(project: Project, id: string, surface: Surface, changes: Settings = {}): Promise<Run> {
  requireTrust(project);
  const run = resumable(project, id);
  const given = Object.fromEntries(Object.entries<unknown>(changes).filter(([, value]) => value !== undefined));
  const dropped =
    (changes.agent ?? changes.agentCommand ?? localModelOf(changes))
      ? { agent: undefined, agentCommand: undefined, model: undefined, advise: undefined }
      : {};
  const settings = await withAgent(project, run.flow, { ...run.settings, ...dropped, ...given });
  const { flow, guards, task, startedAt, visits, usage, notes, displaced } = run;
  return drive(project, run.id, { flow, guards, task, settings, startedAt, visits, usage, notes, displaced }, surface);
}

/** For whatever must not happen while a run works in this tree. */
export function aloneInTree<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  return whileLive(project, runsFolder(project), work, () => {
    const other = listRuns(project).find(({ state }) => state === 'running');
    const which = other ? `The run ${other.id} of "${other.flow.name}"` : 'Another run';
    return `${which} is already working in this tree. Wait for it, cancel it, or use another worktree.`;
  });
}

async function drive(project: Project, id: string, record: RunRecord, surface: Surface): Promise<Run> {
  if (record.settings.maxCost !== undefined) readCap(String(record.settings.maxCost));
  const workers = await chooseWorkers(project, record.flow, record.settings);
  const folder = runFolder(project, id);
  const walk = () =>
    withoutOrphans(() => walkSteps({ ...surface, project, id, folder, run: record }, workers), killMark(folder));
  await aloneInTree(project, () => whileLive(project, folder, walk));
  return readRun(project, id);
}

function resumable(project: Project, id: string): Run {
  const runs = listRuns(project);
  const ofFlow = runs.filter(({ flow }) => id === 'latest' || flow.name === id);
  const isOpen = ({ canResume, state }: Run) => canResume || state === 'running';
  const run = id === 'latest' || ofFlow.length > 0 ? ofFlow.find(isOpen) : readRun(project, id);
  if (!run) throw new MisslogError('There is no run to resume in this working tree.');
  if (!isOpen(run)) throw new MisslogError(`The run ${run.id} has ended as ${run.state}. Start a new one.`);
  return run;
}

/** A guard that cannot be read would silently judge nothing. */
function guardsOf(project: Project): RunRecord['guards'] {
  const { guards, problems, readable, broken } = readConfig(project);
  const flaw = problems.find(
    ({ item = '', severity }) => severity === 'error' && (!readable || broken.guards.includes(item)),
  );
  if (flaw) throw new MisslogError(`${flaw.path}:${flaw.line}: ${flaw.message}`);
  return [...guards].filter(([, { mode, kind }]) => kind !== 'command' && (mode === 'block' || mode === 'warn'));
}
