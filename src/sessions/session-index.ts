import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import type { Summary } from './digest';
import type { Progress } from './digest-all';
import type { Task } from './digest-transcript';
import { rootsOf, storesOf, transcriptsIn } from './find-transcripts';
import { IndexStore } from './index-store';
import type { SessionTurn } from './session';

/** Raised whenever a reader learns something, so that the transcripts that still exist are read again. */
const READERS = 'r1';

/** This clone's transcripts, digested. An update reads only what was appended since the last. */
export class SessionIndex {
  private readonly store: IndexStore;
  private byFile: Map<string, Summary> | undefined;
  private foreign = new Set<string>();
  /** Transcripts whose digests turned out to be missing or torn. The next update reads them again. */
  readonly damaged = new Set<string>();
  /** Transcripts that the latest update could not open, or could not place in any folder. */
  unplaced: Task[] = [];
  private roots: string[] = [];
  private readonly turns = new WeakMap<Summary, readonly SessionTurn[]>();
  private readonly unstored = new WeakSet<Summary>();

  constructor(private readonly project: Project) {
    this.store = new IndexStore(project);
  }

  /** A transcript that has not changed keeps its object. */
  get summaries(): Summary[] {
    // An agent may move a transcript to an archive or copy it into a newer format. The furthest copy stands for all.
    const copies = new Map<string, Summary>();
    for (const summary of this.byFile?.values() ?? []) {
      const { agent, id, file, isSubagent, startedAt, lastAt } = summary;
      const key = [agent, id, path.parse(file).name, isSubagent ? startedAt : ''].join(' ');
      if (lastAt >= (copies.get(key)?.lastAt ?? 0)) copies.set(key, summary);
    }
    return [...copies.values()].filter(({ isOwnRun }) => !isOwnRun);
  }

  turnsOf(summary: Summary): readonly SessionTurn[] {
    const turns = this.turns.get(summary) ?? this.store.readDigest(summary.file)?.turns;
    if (!turns) this.damaged.add(summary.file);
    this.turns.set(summary, turns ?? []);
    return turns ?? [];
  }

  /** What was read before it is cancelled stays read. Gives whether anything changed. */
  async update(progress: Progress = {}): Promise<boolean> {
    // Another process may have been told to forget.
    if (this.project.trusted && this.byFile?.size && !existsSync(this.store.folder)) this.unload();
    const isFirst = this.byFile === undefined;
    const byFile = this.load();
    const roots = rootsOf(this.project);
    if (roots.join() !== this.roots.join()) [this.roots, this.foreign] = [roots, new Set()];

    const tasks = (await storesOf(roots)).flatMap((store) =>
      transcriptsIn(store).flatMap((file): Task[] => {
        const stats = this.foreign.has(file) ? undefined : orNothing(() => statSync(file));
        const stamp = `${stats?.size} ${stats?.mtimeMs} ${READERS}`;
        const known = this.damaged.delete(file) ? '' : (byFile.get(file)?.stamp ?? '');
        if (!stats || known === stamp) return [];
        const source = { project: this.project, roots, agent: store.agent, format: store.formatIndex, file };
        return [
          {
            ...source,
            stamp,
            size: stats.size,
            changedAt: Math.max(Math.round(stats.mtimeMs), 0),
            isKnown: known.endsWith(READERS),
          },
        ];
      }),
    );
    this.unplaced = [];
    if (tasks.length === 0) return isFirst;

    const { digestAll } = await import('./digest-all');
    const changed = new Set<string>();
    try {
      await digestAll(
        tasks.sort((a, b) => b.changedAt - a.changedAt),
        progress,
        (task, digested) => {
          const { file } = task;
          if (!digested) return void this.unplaced.push(task);
          changed.add(file);
          if (digested === 'foreign') return void this.foreign.add(file);
          byFile.set(file, digested.summary);
          if (!digested.turns) return;
          this.turns.set(digested.summary, digested.turns);
          this.unstored.add(digested.summary);
        },
      );
    } finally {
      if (changed.size > 0)
        this.store.writeContents({ summaries: this.storedOf(byFile), foreign: [...this.foreign], roots });
    }
    return isFirst || changed.size > 0;
  }

  isForeign(file: string): boolean {
    return this.foreign.has(file);
  }

  unload(): void {
    this.byFile = undefined;
  }

  /** Listing a digest that could not be written would make the older one on disk pass for it. */
  private storedOf(byFile: Map<string, Summary>): Summary[] {
    return [...byFile.values()].filter((summary) => !this.unstored.has(summary));
  }

  private load(): Map<string, Summary> {
    if (this.byFile) return this.byFile;
    const { summaries, foreign, roots } = this.store.readContents();
    [this.foreign, this.roots] = [new Set(foreign), roots];
    return (this.byFile = new Map(summaries.map((summary) => [summary.file, summary])));
  }
}
