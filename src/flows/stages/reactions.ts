// What people did with the artefacts of all runs.
import path from 'node:path';
import { entriesIn } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { DAY_MS } from '../../turns/session-files';
import type { Run } from '../runs/run';
import { listRuns, runFolder } from '../runs/store';
import { Artefacts, type Decided } from './artefacts';

const ABANDONED_AFTER_DAYS = 7;

export interface Reaction extends Omit<Decided, 'action'> {
  readonly run: string;
  readonly flow: string;
  /** `abandon` is a run that was left unfinished for a week, or whose task was started again. */
  readonly action: Decided['action'] | 'abandon';
  /** The text of a version of this artefact, such as `version`, `before` or one of `over`. */
  readonly textOf: (version: number) => string;
}

/** Of all the clone's worktrees, the oldest first. */
export function readReactions(project: Project, now = Date.now()): Reaction[] {
  return worktreeStates(project)
    .flatMap((worktreeState) => reactionsIn({ ...project, worktreeState }, now))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function worktreeStates({ gitDir, cloneState }: Project): string[] {
  if (!gitDir) return [cloneState];
  const linked = entriesIn(path.join(gitDir, 'worktrees'));
  return [cloneState, ...linked.map(({ name }) => path.join(gitDir, 'worktrees', name, path.basename(cloneState)))];
}

function reactionsIn(project: Project, now: number): Reaction[] {
  const flows = listRuns(project)
    .filter(({ flow }) => flow.steps.some(({ kind }) => kind === 'stage'))
    .reverse();
  const latest = new Map(flows.map((run) => [taskOf(run), run]));
  return flows.flatMap((run) => {
    const artefacts = new Artefacts(runFolder(project, run.id));
    const left = leftAt(run, artefacts);
    const isAbandoned =
      left && (latest.get(taskOf(run)) !== run || now - Date.parse(left.at) > ABANDONED_AFTER_DAYS * DAY_MS);
    return [...artefacts.decisions, ...(isAbandoned ? [left] : [])].map((each) => ({
      ...each,
      run: run.id,
      flow: run.flow.name,
      textOf: (version: number) => artefacts.textOf({ artefact: each.artefact, version }),
    }));
  });
}

function taskOf({ flow, task }: Run): string {
  return `${flow.name}\0${task}`;
}

function leftAt(
  { canResume, visits, flow }: Run,
  artefacts: Artefacts,
): Omit<Reaction, 'run' | 'flow' | 'textOf'> | undefined {
  const visit = visits.at(-1);
  const step = flow.steps.find(({ id }) => id === visit?.step);
  if (!canResume || !visit || step?.kind !== 'stage') return undefined;
  const times = [visit.startedAt, ...[...artefacts.versions, ...artefacts.decisions].map(({ at }) => at)];
  const [at = visit.startedAt, version] = [times.sort().at(-1), artefacts.current(step.writes)?.version];
  return { action: 'abandon', artefact: step.writes, step: step.id, visit: visits.length - 1, at, version };
}
