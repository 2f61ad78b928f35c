import { statSync } from 'node:fs';
import path from 'node:path';
import type { MemoryEntry, MemoryStore } from '../agents/formats/memories';
import { CacheFile } from '../project/cache-file';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';

/** A file's times move in ticks, so a second write within the tick of the first would pass unseen. */
const TICK_MS = 20;
/** With fewer entries, reading them afresh is as quick as loading them. */
export const WORTH_STORING = 50;

interface Cached {
  readonly stamp: string;
  readonly entries: MemoryEntry[];
}

/** What each file held when it was last read, in this process or in an earlier one. */
export class EntryCache {
  private known: Map<string, Cached> | undefined;
  private used = new Map<string, Cached>();
  private hasChanged = false;
  private readonly stored: CacheFile<[file: string, Cached][]>;

  constructor(project: Project) {
    this.stored = new CacheFile(project, path.join(project.worktreeState, 'memories', 'cache.json'));
  }

  async entriesOf(store: MemoryStore, file: string): Promise<readonly MemoryEntry[]> {
    this.known ??= new Map(this.stored.read());
    const stats = [file, ...(store.companions ?? [])].map((part) =>
      orNothing(() => statSync(part, { throwIfNoEntry: false })),
    );
    const stamp = [
      store.variant,
      ...stats.map((each) => each && `${each.size} ${each.mtimeMs} ${each.ctimeMs}`),
    ].join();
    let cached = this.known.get(file);
    if (cached?.stamp !== stamp) {
      const isSettled = stats.every((each) => !each || Math.abs(Date.now() - each.ctimeMs) > TICK_MS);
      const changedAt = stats[0] && Math.round(stats[0].mtimeMs);
      const entries = (await store.read(file)).map((entry) =>
        // Another repository's text has no business in this clone.
        entry.scope === 'elsewhere'
          ? { key: entry.key, scope: entry.scope, title: '', content: '', type: '' }
          : { ...entry, updatedAt: entry.updatedAt ?? changedAt },
      );
      [cached, this.hasChanged] = [{ stamp: isSettled ? stamp : '', entries }, true];
    }
    this.used.set(file, cached);
    return cached.entries;
  }

  /** Ends a reading: forgets the files that it did not ask for, and keeps the rest for the next process. */
  settle(): void {
    const { used, known, hasChanged } = this;
    [this.known, this.used, this.hasChanged] = [used, new Map<string, Cached>(), false];
    if (!hasChanged && used.size === (known?.size ?? 0)) return;
    const count = [...used.values()].reduce((sum, { entries }) => sum + entries.length, 0);
    this.stored.write(count < WORTH_STORING ? undefined : [...used]);
  }
}
