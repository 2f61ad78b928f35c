import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import type { MemoryEntry, MemoryStore } from '../agents/formats/memories';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { makePrivateFolder } from './ledger';

/** A file's times move in ticks, so a second write within the tick of the first would pass unseen. */
const TICK_MS = 20;
/** With fewer entries, reading them afresh is as quick as loading them. */
const WORTH_STORING = 50;

const entrySchema = z.object({
  key: z.optional(z.string()),
  title: z.string(),
  content: z.string(),
  fields: z.optional(z.record(z.string(), z.string())),
  type: z.string(),
  scope: z.enum(['repository', 'global', 'elsewhere']),
  updatedAt: z.optional(z.number()),
  session: z.optional(z.string()),
});
const format = new StoredFormat(
  2,
  z.object({ files: z.record(z.string(), z.object({ stamp: z.string(), entries: z.array(entrySchema) })) }),
);

interface Cached {
  readonly stamp: string;
  readonly entries: MemoryEntry[];
}

/** What each file held when it was last read, in this process or in an earlier one. */
export class EntryCache {
  private known: Map<string, Cached> | undefined;
  private used = new Map<string, Cached>();
  private hasChanged = false;
  private readonly file: string;

  constructor(private readonly project: Project) {
    this.file = path.join(project.worktreeState, 'memories', 'cache.json');
  }

  async entriesOf(store: MemoryStore, file: string): Promise<readonly MemoryEntry[]> {
    this.known ??= new Map(Object.entries(orNothing(() => format.read(this.file))?.files ?? {}));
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
  async settle(): Promise<void> {
    const { used, known, hasChanged } = this;
    [this.known, this.used, this.hasChanged] = [used, new Map<string, Cached>(), false];
    if (!this.project.trusted || (!hasChanged && used.size === (known?.size ?? 0))) return;
    const count = [...used.values()].reduce((sum, { entries }) => sum + entries.length, 0);
    try {
      if (count < WORTH_STORING) await rm(this.file, { force: true });
      else {
        makePrivateFolder(path.dirname(this.file));
        await format.write(this.file, { files: Object.fromEntries(used) });
      }
    } catch {
      // A cache that cannot be written only costs time.
    }
  }
}
