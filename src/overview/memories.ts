import { type Flag, MemoryChecker } from '../memories/flags';
import { Ledger } from '../memories/ledger';
import { MemoryReader } from '../memories/memory-reader';
import { deletedMemory, type Tracked, trackMemories } from '../memories/versions';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import type { Harness } from '../rules/harness';

export type Checked = Tracked & { readonly flags: readonly Flag[] };

export interface Memories {
  /** Those that wait for a review first, then the latest. */
  readonly memories: readonly Checked[];
  readonly notes: Awaited<ReturnType<MemoryReader['read']>>['notes'];
}

/** Reading records a version of what has changed. Without a harness, nothing is flagged. */
export async function readMemories(
  project: Project,
  harness?: Harness | Promise<Harness>,
  reader = new MemoryReader(project),
  checker = new MemoryChecker(project),
): Promise<Memories> {
  const [reading, against] = await Promise.all([reader.read(), harness]);
  const tracked = await trackMemories(project, reading);
  const flags =
    against &&
    (await checker.flags(
      against,
      tracked.filter(({ state }) => state !== 'deleted'),
    ));
  const memories = tracked
    .map((memory) => ({ ...memory, flags: flags?.get(memory.id) ?? [] }))
    .sort(
      (a, b) =>
        Number(a.state === 'reviewed') - Number(b.state === 'reviewed') || (b.updatedAt ?? 0) - (a.updatedAt ?? 0),
    );
  const damage = Ledger.of(project)
    .damage()
    .map((message) => ({ agent: '', message, isProblem: true }));
  return { memories, notes: [...reading.notes, ...damage] };
}

/** Given the project, it also finds a deleted one that is no longer listed. */
export function memoryWithId(memories: readonly Checked[], id: string, project?: Project): Checked {
  const memory = memories.find((each) => each.id === id) ?? memories.find(({ path }) => path === id);
  if (memory) return memory;
  const deleted = project && deletedMemory(project, id);
  if (!deleted) throw new MisslogError(`There is no memory "${id}". "misslog memory list" shows them.`);
  return { ...deleted, flags: [] };
}
