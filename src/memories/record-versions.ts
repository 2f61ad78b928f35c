import path from 'node:path';
import { entryAt } from '../project/file-kind';
import type { Project } from '../project/project';
import { blobsAtHead, isCommittedSince, textsOfBlobs } from './at-head';
import { hashOf, type Ledger, type MemoryRecord } from './ledger';
import type { Memory } from './memory';
import type { MemoryReading } from './memory-reader';

export interface Sighting {
  readonly record: MemoryRecord;
  /** Absent where it is gone. */
  readonly memory?: Memory;
}

const hashes = new WeakMap<Memory, string>();

/** Each worktree has its own branch, and so its own versions of what is committed. */
export function keyOf(project: Project, { id, isCommitted }: Pick<Memory, 'id' | 'isCommitted'>): string {
  return isCommitted ? `${id} ${path.relative(project.cloneState, project.worktreeState)}` : id;
}

export function contentHash(memory: Memory): string {
  const hash = hashes.get(memory) ?? hashOf(memory.content);
  hashes.set(memory, hash);
  return hash;
}

/** Brings the ledger up to a reading. Gives the memories that are there, and those that are known to be gone. */
export async function recordVersions(project: Project, ledger: Ledger, reading: MemoryReading): Promise<Sighting[]> {
  const present = reading.memories.map((memory) => ({ memory, record: recordOf(project, ledger, memory) }));
  const seen = new Set(present.map(({ record }) => record));
  const absent = [...ledger.records].flatMap(([key, record]) =>
    seen.has(record) || key !== keyOf(project, record.memory) ? [] : { record },
  );
  await followHead(project, ledger, [...present, ...absent]);
  const sightings: Sighting[] = [...present, ...(await goneAmong(project, ledger, absent, reading))];

  for (const { record, memory } of sightings) {
    const last = record.versions.at(-1);
    // Another process has recorded what it saw after this reading began.
    const isOvertaken = last && last.at > reading.at && last.at <= Date.now() && !isHeads(record);
    if (last?.hash === (memory ? contentHash(memory) : null) || isOvertaken) continue;
    ledger.addVersion(record, memory?.content ?? null, memory?.fields);
  }
  return sightings;
}

function recordOf(project: Project, ledger: Ledger, memory: Memory): MemoryRecord {
  const { id, agent, title, scope, type, path, isQuarantined, isCommitted, store, key, session } = memory;
  const described = { id, agent, title, scope, type, path, isQuarantined, isCommitted, store, key, session };
  const record = ledger.records.get(keyOf(project, memory)) ?? { memory: described, versions: [] };
  ledger.hasChanged ||= record.memory.store !== store || record.memory.scope !== scope;
  ledger.records.set(keyOf(project, memory), Object.assign(record, { memory: described }));
  return record;
}

async function goneAmong(
  project: Project,
  ledger: Ledger,
  absent: readonly Sighting[],
  reading: MemoryReading,
): Promise<Sighting[]> {
  const gone: Sighting[] = [];
  for (const each of absent) {
    const { id, isCommitted, store = '' } = each.record.memory;
    const isGone = isCommitted
      ? await isGoneFromTree(project, ledger, each)
      : reading.stores.has(store) && !reading.elsewhere.has(id);
    if (isGone) gone.push(each);
  }
  return gone;
}

/** What HEAD lacks too may well be on another branch, unless it was never committed. */
async function isGoneFromTree(project: Project, ledger: Ledger, sighting: Sighting): Promise<boolean> {
  const { record } = sighting;
  if (entryAt(path.join(project.root, fileOf(sighting)))) return false;
  if (!project.gitDir || (project.trusted && record.head)) return true;
  if (!record.isUncommitted) return false;
  const last = record.versions.at(-1);
  if (!last?.hash) return true;
  const isInGit = await isCommittedSince(project, fileOf(sighting), last.at);
  if (isInGit) [record.isUncommitted, ledger.hasChanged] = [undefined, true];
  return isInGit === false;
}

function fileOf({ record }: Sighting): string {
  return record.memory.path ?? '';
}

function isHeads({ head, versions }: MemoryRecord): boolean {
  return head?.number === versions.length;
}

/** Makes sure that each committed memory has HEAD's text among its versions. */
async function followHead(project: Project, ledger: Ledger, sightings: readonly Sighting[]): Promise<void> {
  if (!project.trusted) return;
  const committed = sightings.filter(({ record }) => record.memory.isCommitted);
  const blobs = await blobsAtHead(project, committed.map(fileOf));
  const blobOf = (sighting: Sighting) => blobs?.get(fileOf(sighting));
  for (const sighting of committed) {
    const { record, memory } = sighting;
    const isUncommitted = blobOf(sighting) ? undefined : memory ? true : record.isUncommitted;
    if (isUncommitted !== record.isUncommitted) [record.isUncommitted, ledger.hasChanged] = [isUncommitted, true];
  }
  const moved = committed.filter((sighting) => sighting.record.head?.blob !== blobOf(sighting));
  const texts = await textsOfBlobs(
    project,
    moved.flatMap((sighting) => blobOf(sighting) ?? []),
  );

  for (const sighting of moved) {
    const { record, memory } = sighting;
    const blob = blobOf(sighting) ?? '';
    const inGit = texts.get(blob);
    [record.head, ledger.hasChanged] = [undefined, true];
    if (inGit === undefined) continue;
    // Git may have changed the line ends on the way to the disk.
    const isConverted = memory?.content.includes('\r\n') && !inGit.includes('\r');
    const text = isConverted ? inGit.replaceAll('\n', '\r\n') : inGit;
    const hash = hashOf(text);
    const number = record.versions.findLastIndex((version) => version.hash === hash) + 1;
    record.head = { blob, number: number || ledger.addVersion(record, text) };
    record.reviewed = undefined;
  }
}
