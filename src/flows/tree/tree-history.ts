// What the tree held when the agent first came to it, and who has written what since.
import path from 'node:path';
import * as z from 'zod/mini';
import { type Content, type FileChange, once } from '../../effects/effects';
import { textOnDisk } from '../../effects/file-text';
import { changesFrom, loadTexts, versionsAt } from '../../effects/versions';
import { MisslogError } from '../../project/errors';
import { entryAt } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { StoredFormat } from '../../project/stored';
import { readText } from '../../project/text-file';
import { changedFiles, readTree } from '../../project/tree';
import { GONE, type Tree, treeSchema } from '../../project/tree-schema';
import { indexStamp } from '../../turns/baseline';
import { readSaves } from '../../turns/saves';
import { hiddenFromStatus } from '../../turns/turn-changes';
import type { Call, RunRecord } from '../runs/run';
import { KEPT_FOLDER, killMark, stoppedAt } from '../runs/store';
import { type Kept, KeptFiles } from './kept-files';
import { carriedOver } from './line-changes';
import { isTrusted, trustedFiles } from './trusted-files';
import type { StatusShell } from './status-shell';

const startSchema = z.object({ tree: treeSchema, index: z.string(), startedAt: z.number() });
const starts = new StoredFormat(1, startSchema);
const startFile = (folder: string) => path.join(folder, 'start.json');

/** A file's time comes from a clock that may be a tick behind ours. */
const CLOCK_TICK_MS = 10;

export class TreeHistory {
  private readonly committed = new Map<string, Content | undefined>();
  private readonly texts = new Map<Kept, Content>();

  private constructor(
    private readonly project: Project,
    private readonly run: RunRecord,
    readonly start: z.output<typeof startSchema>,
    readonly kept: KeptFiles,
  ) {}

  /** Undefined where no agent has worked in the tree yet. */
  static read(project: Project, folder: string, run: RunRecord): TreeHistory | undefined {
    const start = starts.read(startFile(folder));
    if (start) return new TreeHistory(project, run, start, new KeptFiles(project, folder));
    // To begin anew would take the agent's changes for the person's, and no guard would judge them.
    if (!run.visits.some(({ calls }) => calls.some(({ isElsewhere }) => !isElsewhere))) return undefined;
    throw new MisslogError(
      `${startFile(folder)} is damaged, so start a new run. The copies of your work are in ${path.join(folder, KEPT_FOLDER)}.`,
    );
  }

  static async begin(project: Project, folder: string, run: RunRecord): Promise<TreeHistory> {
    const start = { startedAt: Date.now(), index: indexStamp(project), tree: await readTree(project) };
    const kept = new KeptFiles(project, folder);
    const { dirty, ignored } = start.tree;
    for (const file of Object.keys({ ...dirty, ...ignored })) if (!file.endsWith('/')) kept.keep(file, 'start');
    for (const file of trustedFiles(project)) kept.keep(file, 'start');
    await starts.write(startFile(folder), start);
    return new TreeHistory(project, run, start, kept);
  }

  /** Keeps whatever is new, and gives the changes since the start, without what the editor saw the person save. */
  async catchUp(shell?: StatusShell): Promise<{ tree: Tree; changes: FileChange[] }> {
    const { project, start, kept } = this;
    const [tree, hidden] = await Promise.all([readTree(project, shell?.status), hiddenFromStatus(project, start)]);
    const changed = [...(await changedFiles(project, start.tree, tree)), ...hidden].filter(
      (file) => !file.endsWith('/'),
    );
    const isIgnored = (file: string) => Object.hasOwn(tree.ignored, file);
    // Git may ignore their whole folder.
    for (const file of new Set([...changed, ...trustedFiles(project), ...kept.versions.keys()]))
      kept.keep(file, undefined, isIgnored(file) ? 0 : undefined);
    this.noteSaves();

    const unlisted = [...kept.versions].filter(([file, versions]) =>
      versions.some(({ by }) => by === 'save' || (!by && isTrusted(file))),
    );
    const files = [...new Set([...changed, ...unlisted.map(([file]) => file)])].filter((file) => !this.isAsSaved(file));
    await this.loadCommitted(files);
    const earlier = files.flatMap((file) => {
      const text = this.personsText(file);
      return text ? [[file, { text }] as const] : [];
    });
    return { tree, changes: await changesFrom(project, tree, files, new Map(earlier)) };
  }

  /** What was written while the run rested is the person's. It comes before anything else of a resume. */
  async catchUpAfterRest(folder: string): Promise<void> {
    const isCallOpen = this.run.visits.some(({ calls }) => calls.at(-1) && calls.at(-1)?.to === undefined);
    const [since, wasKilled] = [isCallOpen ? Infinity : stoppedAt(folder), entryAt(killMark(folder)) !== undefined];
    await this.catchUp();
    for (const [file, versions] of this.kept.versions) {
      const { at = 0, stamp = GONE } = versions.at(-1) ?? {};
      // A deletion leaves no time, and may have been the last thing that a killed agent did.
      if (at > since + CLOCK_TICK_MS && !(wasKilled && stamp === GONE)) this.kept.markAsSaved(file, stamp);
    }
  }

  /** The person's latest version, with its own line ends. */
  exactText(file: string): string | undefined {
    const copy = this.kept.versions.get(file)?.findLast(({ by }) => by)?.copy;
    return (copy && readText(this.kept.fileOf(copy))) ?? undefined;
  }

  noteSaves(): void {
    for (const { path: saved, stamp, at } of readSaves(this.project)) {
      if (at < this.start.startedAt) continue;
      // The person may have deleted a whole folder.
      const inside =
        stamp === GONE ? [...this.kept.versions.keys()].filter((file) => file.startsWith(`${saved}/`)) : [];
      for (const file of [saved, ...inside]) this.kept.markAsSaved(file, stamp);
    }
  }

  /** Written while an agent worked, and not seen to be the person's. */
  mayBeAgents(kept: Kept): boolean {
    if (kept.by || kept.isPutBack) return false;
    if (kept.stamp !== GONE) return this.callDuring(kept) !== undefined;
    // A deletion leaves no time. Where no call came since the last write, it was a temporary file, such as a check's.
    const versions = this.kept.versions.get(kept.path) ?? [];
    const { at: since = 0 } = versions[versions.indexOf(kept) - 1] ?? {};
    const isBetween = ({ from, to = Infinity, isElsewhere }: Call) =>
      !isElsewhere && since <= to + 1 && from <= kept.at;
    return this.run.visits.some(({ calls }) => calls.some(isBetween));
  }

  callDuring({ at }: Kept): Call | undefined {
    const hadBegun = ({ from, isElsewhere }: Call) => !isElsewhere && from - CLOCK_TICK_MS <= at;
    const call = this.run.visits.findLast(({ calls }) => calls.some(hadBegun))?.calls.findLast(hadBegun);
    return at <= (call?.to ?? Infinity) + 1 ? call : undefined;
  }

  isTouchedByAgent(file: string): boolean {
    return this.kept.versions.get(file)?.some((kept) => this.mayBeAgents(kept)) ?? true;
  }

  /** Undefined where there was no such file. */
  textOf(kept: Kept): Content | undefined {
    const text = this.texts.get(kept) ?? once(() => kept.copy && textOnDisk(this.kept.fileOf(kept.copy)));
    this.texts.set(kept, text);
    return kept.stamp === GONE ? undefined : text;
  }

  /** In the commit on which the run began. `loadCommitted` comes first. */
  committedText(file: string): Content | undefined {
    return this.committed.get(file);
  }

  /** Git is asked for each file once, so most rounds start it only for the status. */
  async loadCommitted(files: readonly string[]): Promise<void> {
    const unread = files.filter((file) => !this.committed.has(file));
    const versions = await versionsAt(this.project, this.start.tree.head, unread);
    const textOf = await loadTexts(this.project, [...versions.values()]);
    for (const file of unread) this.committed.set(file, versions.get(file) && textOf(versions.get(file)));
  }

  private isAsSaved(file: string): boolean {
    return this.kept.versions.get(file)?.at(-1)?.by === 'save' && !this.isTouchedByAgent(file);
  }

  /** The file as it would be with only the person's work in it. A save does not make the agent's changes theirs. */
  private personsText(file: string): Content | undefined {
    let text = this.committedText(file);
    let mixed: string | undefined;
    const versions = this.kept.versions.get(file) ?? [];
    for (const kept of versions.slice(0, versions.findLastIndex(({ by }) => by) + 1)) {
      const own = this.textOf(kept);
      // An empty file is also what a save looks like halfway.
      if (!kept.by) mixed = (this.mayBeAgents(kept) || mixed) && own?.() ? own() : undefined;
      else if (mixed === undefined || !own) [text, mixed] = [own, undefined];
      else {
        const merged = carriedOver(mixed, own() ?? '', text?.() ?? '');
        if (merged !== undefined) text = () => merged;
        mixed = own();
      }
    }
    return text;
  }
}
