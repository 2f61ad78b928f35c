import { existsSync, statSync } from 'node:fs';
import { codeOf } from '../project/errors';
import type { Project } from '../project/project';
import { realPath } from '../project/paths';
import { type Digest, emptyDigest, type Summary, totalUsage } from './digest';
import { rootHolding, rootsOf, type Store, storesOf, transcriptsIn } from './find-transcripts';
import { fold } from './fold';
import { IndexStore } from './index-store';
import { bytesAt, readTranscript } from './read-transcript';
import type { SessionTurn } from './session';

const OPENING_BYTES = 256 * 1024;
const SEAM_BYTES = 48;

export interface Progress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (doneBytes: number, totalBytes: number) => void;
}

/** This clone's transcripts, digested. An update reads only what was appended since the last. */
export class SessionIndex {
  private readonly store: IndexStore;
  private byFile: Map<string, Summary> | undefined;
  private foreign = new Set<string>();
  private roots: string[] = [];
  private readonly turns = new WeakMap<Summary, readonly SessionTurn[]>();

  constructor(private readonly project: Project) {
    this.store = new IndexStore(project);
  }

  /** A transcript that has not changed keeps its object. */
  get summaries(): Summary[] {
    return [...(this.byFile?.values() ?? [])].filter(({ isOwnRun }) => !isOwnRun);
  }

  turnsOf(summary: Summary): readonly SessionTurn[] {
    const turns = this.turns.get(summary) ?? this.store.readDigest(summary.file)?.turns ?? [];
    this.turns.set(summary, turns);
    return turns;
  }

  /** What was read before it is cancelled stays read. Gives whether anything changed. */
  async update({ signal, onProgress }: Progress = {}): Promise<boolean> {
    // Another process may have been told to forget.
    if (this.project.trusted && this.byFile?.size && !existsSync(this.store.folder)) this.unload();
    const isFirst = this.byFile === undefined;
    const byFile = this.load();
    const roots = rootsOf(this.project);
    if (roots.join() !== this.roots.join()) [this.roots, this.foreign] = [roots, new Set()];

    const stale = (await storesOf(roots)).flatMap((store) =>
      transcriptsIn(store).flatMap((file) => {
        const stats = this.foreign.has(file) ? undefined : statSync(file, { throwIfNoEntry: false });
        const stamp = `${stats?.size} ${stats?.mtimeMs}`;
        return stats && byFile.get(file)?.stamp !== stamp
          ? [{ store, file, stamp, size: stats.size, at: stats.mtimeMs }]
          : [];
      }),
    );
    const total = stale.reduce((sum, { size }) => sum + size, 0);
    const [foreignBefore, read] = [this.foreign.size, [] as string[]];
    let done = 0;
    try {
      for (const { store, file, stamp, size, at } of stale.sort((a, b) => b.at - a.at)) {
        onProgress?.(done, total);
        const digest = await this.digest(store, file, Math.round(at), signal).catch((error: unknown) => {
          // A transcript may vanish or be locked as we read it.
          if (!/^E(?:NOENT|ACCES|PERM|BUSY|ISDIR)$/.test(codeOf(error) ?? '')) throw error;
        });
        done += size;
        if (!digest) continue;
        Object.assign(digest.summary, { stamp, usage: totalUsage(Object.values(digest.usageByKey)) });
        // A slice of a line would keep the whole line in memory.
        const kept = { ...digest, summary: structuredClone(digest.summary) };
        byFile.set(file, kept.summary);
        read.push(file);
        this.save(kept);
      }
    } finally {
      if (read.length > 0 || this.foreign.size !== foreignBefore) this.save();
    }
    return isFirst || read.length > 0;
  }

  isForeign(file: string): boolean {
    return this.foreign.has(file);
  }

  unload(): void {
    this.byFile = undefined;
  }

  private load(): Map<string, Summary> {
    if (this.byFile) return this.byFile;
    const { summaries, foreign, roots } = this.store.readContents();
    [this.foreign, this.roots] = [new Set(foreign), roots];
    return (this.byFile = new Map(summaries.map((summary) => [summary.file, summary])));
  }

  private async digest(
    { agent, format, formatIndex }: Store,
    file: string,
    at: number,
    signal?: AbortSignal,
  ): Promise<Digest | undefined> {
    const seamAt = (offset: number) =>
      bytesAt(file, Math.max(offset - SEAM_BYTES, 0), Math.min(offset, SEAM_BYTES)).toString('base64');
    let digest = this.byFile?.has(file) ? this.store.readDigest(file) : undefined;
    if (!digest || digest.offset === 0 || seamAt(digest.offset) !== digest.seam) {
      const identity = format.identify(
        file,
        () =>
          bytesAt(file, 0, OPENING_BYTES)
            .toString()
            .replace(/^\uFEFF/, ''),
        this.roots,
      );
      const root = identity && rootHolding(this.project, this.roots, identity.cwd);
      if (identity && !root) this.foreign.add(file);
      if (!identity || !root) return undefined;
      digest = emptyDigest({ ...identity, cwd: realPath(identity.cwd), agent, file, format: formatIndex, root });
    }
    const own = digest;
    own.offset = await readTranscript(file, format, { ...own, signal, onStep: (step) => fold(own, step, at) });
    own.seam = seamAt(own.offset);
    return own;
  }

  /** An untrusted or read-only folder is indexed in memory alone. */
  private save(digest?: Digest): void {
    try {
      if (!this.project.trusted) throw new Error('The folder is only read.');
      if (digest) this.store.writeDigest(digest);
      else
        this.store.writeContents({
          summaries: [...(this.byFile?.values() ?? [])],
          foreign: [...this.foreign],
          roots: this.roots,
        });
    } catch {
      if (digest) this.turns.set(digest.summary, digest.turns);
    }
  }
}
