import { messageOf, MisslogError } from '../project/errors';
import { diffOf } from '../project/plan';
import type { Project } from '../project/project';
import { Ledger, ledgerFile, type MemoryRecord } from './ledger';
import type { Memory } from './memory';
import type { MemoryReading } from './memory-reader';
import { contentHash, keyOf, recordVersions, type Sighting } from './record-versions';

export type Tracked = Memory & {
  state: 'reviewed' | 'new' | 'changed' | 'deleted';
  /** The oldest first, numbered from 1. The last is the memory as it is now. */
  versions: readonly { number: number; at: number; isDeletion: boolean }[];
  /** The version that a person last reviewed. For a committed memory that has changed, HEAD's. */
  reviewed?: number;
};

/** Records a version of what changed or vanished. A deleted memory keeps its last text, and is listed until reviewed. */
export async function trackMemories(project: Project, reading: MemoryReading): Promise<Tracked[]> {
  if (reading.memories.length === 0 && Ledger.of(project).records.size === 0) return [];
  const track = async (ledger: Ledger) =>
    (await recordVersions(project, ledger, reading)).filter(isListed).map((sighting) => trackedOf(ledger, sighting));
  try {
    if (project.trusted) return await Ledger.change(project, track);
  } catch (error) {
    // A full or read-only disk must not hide the memories. Any other fault comes again below.
    Ledger.of(project).whyUnsaved = messageOf(error);
  }
  return track(Ledger.of(project));
}

/** A deleted memory by its id or path, also once it is no longer listed. */
export function deletedMemory(project: Project, id: string): Tracked | undefined {
  const ledger = Ledger.of(project);
  const [, record] =
    [...ledger.records].find(
      ([key, { memory, versions }]) =>
        [memory.id, memory.path].includes(id) && key === keyOf(project, memory) && versions.at(-1)?.hash === null,
    ) ?? [];
  return record && trackedOf(ledger, { record });
}

/** Gives a memory with only the versions that are recorded at the time of this call. */
export function asRecordedNow(project: Project): (tracked: Tracked) => Tracked {
  const counts = new Map([...Ledger.of(project).records].map(([key, { versions }]) => [key, versions.length]));
  return (tracked) => ({ ...tracked, versions: tracked.versions.slice(0, counts.get(keyOf(project, tracked)) ?? 0) });
}

export function fieldsAt(project: Project, tracked: Tracked, number: number): Memory['fields'] {
  const ledger = Ledger.of(project);
  const version = ledger.records.get(keyOf(project, tracked))?.versions[number - 1];
  return version && ledger.fieldsOf(version);
}

/** Null for a deletion, and for a version that there never was. */
export function versionText(project: Project, id: string, number: number): string | null {
  const ledger = Ledger.of(project);
  const record = ledger.records.get(id) ?? ledger.records.get(keyOf(project, { id, isCommitted: true }));
  const hash = record?.versions[number - 1]?.hash;
  return hash ? ledger.text(hash) : null;
}

/** Marks the versions that were shown, and gives those that this changed. One that came later still waits. */
export function markReviewed(project: Project, shown: readonly Tracked[]): Promise<Tracked[]> {
  return Ledger.change(project, (ledger) =>
    shown.filter((tracked) => {
      const record = ledger.records.get(keyOf(project, tracked));
      const number = tracked.versions.length;
      if (!record || number > record.versions.length || number <= (record.reviewed ?? 0)) return false;
      [record.reviewed, ledger.hasChanged] = [number, true];
      return true;
    }),
  );
}

/** The two versions that show what there is to review, or else the latest change. 0 stands for "before it existed". */
export function versionsToCompare({ state, versions, reviewed }: Tracked): { from: number; to: number } {
  const to = versions.length;
  return { from: state !== 'reviewed' && reviewed !== undefined ? reviewed : to - 1, to };
}

export function memoryDiff(project: Project, tracked: Tracked, from?: number, to?: number): string {
  const usual = versionsToCompare(tracked);
  const end = to ?? usual.to;
  const start = from ?? (usual.from < end ? usual.from : end - 1);
  const [after, before] = [textAt(project, tracked, end), textAt(project, tracked, start)];
  const path = (tracked.path ?? `${tracked.id}.md`).replace(/^\//, '');
  return before === after ? '' : diffOf({ path, before, after });
}

/** Like `versionText`, with an error where there is no such version or its text is lost. */
export function textAt(project: Project, { id, versions, content }: Tracked, number: number): string | null {
  const version = versions[number - 1];
  if (number === 0 || version?.isDeletion) return null;
  if (!version) throw new MisslogError(`${id} has no version ${number}. Its latest is ${versions.length}.`);
  const text = number === versions.length ? content : versionText(project, id, number);
  if (text !== null) return text;
  throw new MisslogError(`The text of version ${number} of ${id} is missing beside ${ledgerFile(project)}.`);
}

/** Accepting or dropping what waits in quarantine is its review. */
function isListed({ record }: Sighting): boolean {
  const { versions, memory, isUncommitted } = record;
  return Boolean(versions.at(-1)?.hash) || !(reviewOf(record).isReviewed || (memory.isQuarantined && isUncommitted));
}

function trackedOf(ledger: Ledger, { record, memory }: Sighting): Tracked {
  const last = record.versions.at(-1);
  const isDeleted = !last?.hash;
  const { reviewed, isReviewed } = reviewOf(record);
  const hash = record.versions.findLast((version) => version.hash)?.hash ?? '';
  const isAsRead = memory && !isDeleted && contentHash(memory) === hash;
  return {
    ...(isAsRead ? memory : { ...record.memory, content: ledger.text(hash) ?? '', updatedAt: last?.at }),
    state: isDeleted ? 'deleted' : isReviewed ? 'reviewed' : isNew(record, reviewed) ? 'new' : 'changed',
    versions: record.versions.map(({ at, hash }, index) => ({ number: index + 1, at, isDeletion: hash === null })),
    reviewed,
  };
}

/** A memory that is back at its reviewed text, as after an undo, has nothing to review. */
function reviewOf({ versions, reviewed, head }: MemoryRecord): { reviewed?: number; isReviewed: boolean } {
  const same = [reviewed, head?.number].find(
    (number) => number && versions[number - 1]?.hash === versions.at(-1)?.hash,
  );
  return { reviewed: same ?? head?.number ?? reviewed, isReviewed: same !== undefined };
}

function isNew({ versions }: MemoryRecord, reviewed: number | undefined): boolean {
  return reviewed === undefined ? versions.length === 1 : versions[reviewed - 1]?.hash === null;
}
