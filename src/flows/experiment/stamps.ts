import type { Stats } from 'node:fs';
import path from 'node:path';
import { entriesIn, entryAt } from '../../project/file-kind';
import { foldersAbove } from '../../project/paths';

/** Coarser than any file system's clock. */
export const COARSEST_TICK_MS = 2000;

interface Stamp extends Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs'> {
  readonly isFolder: boolean;
}

/** What tells each entry below some folders from a later version of it. Names are paths from the root. */
export class Stamps {
  private readonly stamps = new Map<string, Stamp>();
  /** A folder that was written as late as this could gain an entry and keep its times. */
  private readonly recent = Date.now() - COARSEST_TICK_MS;

  constructor(
    private readonly root: string,
    starts: readonly string[],
    private readonly skipped: ReadonlySet<string> = new Set(),
  ) {
    for (const start of starts) this.walk(start, (name, entry) => this.stamps.set(name, stampOf(entry)));
  }

  has(name: string): boolean {
    return this.stamps.has(name);
  }

  isFolder(name: string): boolean {
    return this.stamps.get(name)?.isFolder === true;
  }

  files(): string[] {
    return [...this.stamps.keys()].filter((name) => !this.isFolder(name));
  }

  /** Takes a file as it now is. A new folder stays unknown, so that it goes with the edit that made it. */
  renew(name: string): void {
    const entry = this.entryAt(name);
    if (!entry) this.stamps.delete(name);
    else if (!entry.isDirectory()) this.stamps.set(name, stampOf(entry));
  }

  /** All that was written, created or deleted. Only the folders whose times have moved are listed. */
  changed(): string[] {
    const [changed, replaced] = [new Set<string>(), new Set<string>()];
    const add = (name: string) => this.walk(name, (each) => changed.add(each));
    for (const [name, stamp] of this.stamps) {
      const entry = this.entryAt(name);
      if (entry?.isDirectory() !== stamp.isFolder) {
        changed.add(name);
        if (stamp.isFolder) replaced.add(name);
        else add(name);
      } else if (!stamp.isFolder) {
        if (!isAlike(entry, stamp)) changed.add(name);
      } else if (!isAlike(entry, stamp) || stamp.mtimeMs > this.recent) {
        for (const inner of this.namesIn(name)) if (!this.stamps.has(inner)) add(inner);
      }
    }
    // Through a link that took a folder's place, its files may still look as they did.
    if (replaced.size > 0)
      for (const name of this.stamps.keys())
        if (foldersAbove(name).some((each) => replaced.has(each))) changed.add(name);
    return [...changed];
  }

  private walk(name: string, visit: (name: string, entry: Stats) => void): void {
    const entry = this.skipped.has(name) ? undefined : this.entryAt(name);
    if (entry) visit(name, entry);
    if (entry?.isDirectory()) for (const inner of this.namesIn(name)) this.walk(inner, visit);
  }

  private entryAt(name: string): Stats | undefined {
    return entryAt(this.root + path.sep + name);
  }

  private namesIn(folder: string): string[] {
    return entriesIn(this.root + path.sep + folder).map(({ name }) => (folder ? `${folder}/${name}` : name));
  }
}

function stampOf(entry: Stats): Stamp {
  return { isFolder: entry.isDirectory(), size: entry.size, mtimeMs: entry.mtimeMs, ctimeMs: entry.ctimeMs };
}

function isAlike(entry: Stats, { size, mtimeMs, ctimeMs }: Stamp): boolean {
  return entry.size === size && entry.mtimeMs === mtimeMs && entry.ctimeMs === ctimeMs;
}
