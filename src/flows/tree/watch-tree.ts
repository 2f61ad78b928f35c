// What a person types while the agent works may be overwritten before the next `git status`, so writes are watched.
import { type FSWatcher, watch } from 'node:fs';
import path from 'node:path';
import { entriesIn, entryAt } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import { foldersAbove } from '../../project/paths';
import type { Project } from '../../project/project';
import { BY_PRODUCT } from '../../project/tree';

/** The system allows each user only so many. A recursive watch would spend them on ignored folders. */
const MAX_FOLDERS = 4000;
/** Long enough for a write to finish. */
const SETTLE_MS = 20;
const NOT_WORK = /(?:^|\/)(?:\.git|node_modules|\.venv|target|dist|build|coverage)$/;

export class TreeWatcher {
  private readonly watchers = new Map<string, FSWatcher | undefined>();
  private readonly pending = new Map<string, NodeJS.Timeout>();
  private readonly writes = new Map<string, number>();

  /** Watches the folders of `files`, and those that appear in them. */
  constructor(
    private readonly project: Project,
    files: readonly string[],
    private readonly isIgnored: (entry: string) => boolean,
    private readonly onWrite: (file: string) => void,
  ) {
    for (const folder of new Set(['.', ...files.flatMap(foldersAbove)])) this.watch(folder);
  }

  flush(): void {
    for (const file of this.pending.keys()) this.settle(file);
  }

  close(): void {
    this.flush();
    for (const watcher of this.watchers.values()) watcher?.close();
  }

  private watch(folder: string): void {
    if (this.watchers.size >= MAX_FOLDERS && !this.watchers.has(folder)) return;
    const onEvent = (_: string, name: string | null) => name && this.hear(path.posix.join(folder, name));
    // The folder may have been removed and made again.
    this.watchers.get(folder)?.close();
    const start = () =>
      watch(path.join(this.project.root, folder), { persistent: false }, onEvent).on('error', () => undefined);
    this.watchers.set(folder, orNothing(start));
  }

  private hear(file: string): void {
    if (this.pending.has(file) || BY_PRODUCT.test(file) || this.isIgnored(file)) return;
    const writes = (this.writes.get(file) ?? 0) + 1;
    this.writes.set(file, writes);
    // A file that is written without end is looked at less and less often.
    this.pending.set(file, setTimeout(() => this.settle(file), SETTLE_MS * Math.max(1, writes - 50)).unref());
  }

  private settle(file: string): void {
    clearTimeout(this.pending.get(file));
    this.pending.delete(file);
    const absolute = path.join(this.project.root, file);
    if (!entryAt(absolute)?.isDirectory()) this.onWrite(file);
    else if (!NOT_WORK.test(file) && !this.isIgnored(`${file}/`)) {
      const isNew = !this.watchers.has(file);
      this.watch(file);
      if (isNew) for (const { name } of entriesIn(absolute)) this.hear(`${file}/${name}`);
    }
  }
}
