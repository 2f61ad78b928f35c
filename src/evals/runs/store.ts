// A run is a folder of the clone's local state. Each trial is a file of its own, so a killed run loses none.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { entriesIn } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { replaceFile } from '../../project/replace-file';
import { type Found, recordFile, RunFolders } from '../../project/run-folders';
import { sha256 } from '../../project/sha256';
import { StoredFormat } from '../../project/stored';
import { recordSchema, type Run, type RunRecord, type Slot, type Trial, trialSchema } from './run';
import { slotKey, slotsLeft } from './slots';

const records = new StoredFormat(1, recordSchema);
const runs = new RunFolders(runsFolder, records, runOf);
const trialRecords = new StoredFormat(1, trialSchema);

export function runsFolder(project: Project): string {
  return path.join(project.cloneState, 'evals');
}

export function runFolder(project: Project, id: string): string {
  return runs.folder(project, id);
}

/** Absolute paths. A trial that ended in an error may have neither transcript nor diff. */
export function trialFiles(project: Project, id: string, slot: Slot): Record<'record' | 'transcript' | 'diff', string> {
  const words = [slot.task, slot.arm, String(slot.number)].map((word) => word.replace(/[^\w-]+/g, '-').slice(-50));
  const stem = path.join(runFolder(project, id), 'trials', [...words, sha256(slotKey(slot)).slice(0, 8)].join('.'));
  return { record: `${stem}.json`, transcript: `${stem}.md`, diff: `${stem}.diff` };
}

/** The latest first. */
export function listRuns(project: Project): Run[] {
  return runs.list(project);
}

export function findRun(project: Project, id: string): Run | undefined {
  return runs.find(project, id);
}

/** Without an id, the latest. */
export function readRun(project: Project, id?: string): Run {
  const run = id === undefined ? listRuns(project)[0] : findRun(project, id);
  if (run) return run;
  throw new MisslogError(
    id === undefined
      ? 'This clone has no run yet. Start one with "misslog eval run".'
      : `This clone has no run "${id}".`,
  );
}

export function writeRun(project: Project, id: string, record: RunRecord): Promise<void> {
  return records.write(recordFile(runFolder(project, id)), recordSchema.parse(record));
}

/** The record comes last, so it is never seen without its texts. Texts that are left out stay as they are. */
export async function writeTrial(
  project: Project,
  id: string,
  trial: Trial,
  texts: { readonly transcript?: string; readonly diff?: string } = {},
): Promise<void> {
  const files = trialFiles(project, id, trial);
  for (const kind of ['transcript', 'diff'] as const) {
    if (texts[kind] !== undefined) await replaceFile(files[kind], texts[kind], { fsync: false });
  }
  await trialRecords.write(files.record, trial);
}

function runOf(record: RunRecord, { id, folder, isLive }: Found): Run {
  const trials = entriesIn(path.join(folder, 'trials'))
    .filter(({ name }) => name.endsWith('.json'))
    .flatMap(({ name }) => trialRecords.read(path.join(folder, 'trials', name)) ?? [])
    .sort((a, b) => inOrder(a.task, b.task) || inOrder(a.arm, b.arm) || a.number - b.number);
  const state = isLive ? 'live' : slotsLeft({ ...record, trials }).length > 0 ? 'interrupted' : 'finished';
  return { ...record, id, state, trials };
}

function inOrder(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
