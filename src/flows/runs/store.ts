// A run is a folder of the worktree's local state. Its record is replaced whole, so a kill leaves the last one.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { entriesIn, entryAt } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import type { Project } from '../../project/project';
import { type Found, recordFile, RunFolders } from '../../project/run-folders';
import { StoredFormat } from '../../project/stored';
import { DAY_MS } from '../../turns/session-files';
import { recordSchema, type Run, type RunRecord } from './run';

export const KEPT_FOLDER = 'kept';
const KEPT_DAYS = 30;

const records = new StoredFormat(1, recordSchema);
const runs = new RunFolders(runsFolder, records, runOf);

export function runsFolder(project: Project): string {
  return path.join(project.worktreeState, 'runs');
}

export function runFolder(project: Project, id: string): string {
  return runs.folder(project, id);
}

/** The latest first. */
export function listRuns(project: Project): Run[] {
  return runs.list(project);
}

export function readRun(project: Project, id: string): Run {
  const run = runs.find(project, id);
  if (!run) throw new MisslogError(`This working tree has no run "${id}".`);
  return run;
}

export function writeRun(folder: string, record: RunRecord): Promise<void> {
  return records.write(recordFile(folder), record, { fsync: false });
}

/** Written when the run's process is killed while a command of its own is running. */
export function killMark(folder: string): string {
  return path.join(folder, 'killed');
}

/** When the run was last at work, before it is resumed. */
export function stoppedAt(folder: string): number {
  return Math.max(...[recordFile(folder), killMark(folder)].map((file) => entryAt(file)?.mtimeMs ?? 0));
}

/** The records stay, for the report. So do the copies of a run that displaced someone's work. */
export function forgetOldCopies(project: Project): void {
  for (const { name } of entriesIn(runsFolder(project))) {
    const folder = path.join(runsFolder(project), name);
    const copies = path.join(folder, KEPT_FOLDER);
    const run =
      entryAt(copies) &&
      Date.now() - stoppedAt(folder) > KEPT_DAYS * DAY_MS &&
      orNothing(() => runs.find(project, name));
    if (run && !run.canResume && !run.displaced.some(({ isSure }) => isSure))
      rmSync(copies, { recursive: true, force: true });
  }
}

function runOf(record: RunRecord, { id, folder, isLive }: Found): Run {
  const [call, killedAt = 0] = [record.visits.at(-1)?.calls.at(-1), entryAt(killMark(folder))?.mtimeMs];
  if (call && killedAt >= call.from) call.to ??= killedAt;
  const state = record.outcome ?? (isLive ? 'running' : 'interrupted');
  const canResume = state !== 'running' && (!record.outcome || !record.visits.at(-1)?.finishedAt);
  return { ...record, id, state, canResume };
}
