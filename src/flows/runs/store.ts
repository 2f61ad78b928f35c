// A run is a folder of the worktree's local state. Its record is replaced whole, so a kill leaves the last one.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { entriesIn } from '../../project/file-kind';
import { isLive } from '../../project/live';
import type { Project } from '../../project/project';
import { asRunId } from '../../project/run-id';
import { StoredFormat } from '../../project/stored';
import { recordSchema, type Run, type RunRecord } from './run';

const records = new StoredFormat(1, recordSchema);

export function runsFolder(project: Project): string {
  return path.join(project.worktreeState, 'runs');
}

export function runFolder(project: Project, id: string): string {
  return path.join(runsFolder(project), asRunId(id));
}

/** The latest first. */
export function listRuns(project: Project): Run[] {
  return entriesIn(runsFolder(project))
    .flatMap((entry) => (entry.isDirectory() && runIn(path.join(runsFolder(project), entry.name))) || [])
    .sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
}

export function readRun(project: Project, id: string): Run {
  const run = runIn(runFolder(project, id));
  if (!run) throw new MisslogError(`This working tree has no run "${id}".`);
  return run;
}

export function writeRun(folder: string, record: RunRecord): Promise<void> {
  return records.write(path.join(folder, 'run.json'), record, { fsync: false });
}

function runIn(folder: string): Run | undefined {
  // Asked first: a run that ends meanwhile is then not taken for interrupted.
  const live = isLive(folder);
  const record = records.read(path.join(folder, 'run.json'));
  if (!record) return undefined;
  const state = record.outcome ?? (live ? 'running' : 'interrupted');
  const canResume = state !== 'running' && (!record.outcome || !record.visits.at(-1)?.finishedAt);
  return { ...record, id: path.basename(folder), state, canResume };
}
