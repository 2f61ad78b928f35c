import { type FSWatcher, watch } from 'node:fs';
import path from 'node:path';
import type { FileChange } from '../../effects/effects';
import { MAX_JUDGED_BYTES } from '../../effects/file-text';
import { isTestCode } from '../../guards/keep-tests/test-paths';
import type { Ruling } from '../../guards/rulings';
import { entryAt } from '../../project/file-kind';
import { listFiles } from '../../project/git';
import { orNothing } from '../../project/or-nothing';
import { displayPath } from '../../project/paths';
import type { Project } from '../../project/project';
import type { Tree } from '../../project/tree-schema';
import { listed, oneLine, someOf } from '../../project/wording';
import type { RunRecord } from '../runs/run';
import { findDisplaced } from './displaced';
import { type Judged, judgeRun } from './judge-run';
import { PutBack } from './put-back';
import { isTrusted, takeBack } from './trusted-files';
import { StatusShell } from './status-shell';
import { TreeHistory } from './tree-history';
import { TreeWatcher } from './watch-tree';
import type { Piece } from './wiped-work';

/** The person's tree while agents work in it. Until the first of them does, it costs nothing and has no changes. */
export class WorkingTree {
  private history?: TreeHistory;
  private latest?: Tree;
  private shell?: StatusShell;
  private watcher?: TreeWatcher;
  private savesWatcher?: FSWatcher;
  private putBack?: PutBack;
  /** An agent has worked since the tree was last read. */
  private isStale: boolean;

  constructor(
    private readonly project: Project,
    private readonly folder: string,
    private readonly run: RunRecord,
    private readonly note: (text: string) => void,
  ) {
    this.history = TreeHistory.read(project, folder, run);
    this.isStale = this.history !== undefined;
  }

  /** Comes first in a resume, before the record is written again. */
  async open(): Promise<void> {
    await this.history?.catchUpAfterRest(this.folder);
  }

  /** Since the run began, without the person's earlier work and what the editor saw them save. One `git status`. */
  async changes(): Promise<FileChange[]> {
    const { history, project } = this;
    if (!history) return [];
    const { tree, changes } = await history.catchUp(this.shell);
    [this.latest, this.isStale] = [tree, false];
    const trusted = changes.filter(({ path }) => isTrusted(path) && history.isTouchedByAgent(path));
    for (const { path: file } of trusted) {
      const copy = history.kept.versions.get(file)?.at(-1)?.copy;
      const waiting =
        (await takeBack(project, file, history.exactText(file))) ??
        (copy && displayPath(project.root, history.kept.fileOf(copy)));
      this.note(`A run may not change ${file}.${waiting ? ` What the agent wrote waits in ${waiting}.` : ''}`);
    }
    return changes.filter((change) => !trusted.includes(change));
  }

  uncommittedAtStart(): string[] {
    return Object.keys(this.history?.start.tree.dirty ?? {});
  }

  /** The findings that block. */
  async judge(how: Pick<Judged, 'checks' | 'mayDropFeatures'>): Promise<Ruling[]> {
    const changes = await this.changes();
    const { history, latest } = this;
    if (!history || !latest || changes.length === 0) return [];
    const { start } = history;
    const isIgnored = (file: string) =>
      [start.tree, latest].some(({ ignored }) => Object.hasOwn(ignored, file)) &&
      !Object.hasOwn(start.tree.dirty, file);
    const isAgents = (file: string) => history.isTouchedByAgent(file);
    const rulings = await judgeRun(this.project, this.run, { ...how, changes, isIgnored, isAgents }, this.note);
    const tests = changes.filter(({ path: file, kind }) => kind === 'change' && isTestCode(file) && isAgents(file));
    if (!how.mayDropFeatures && rulings.length === 0)
      for (const test of tests) this.note(`The agent changed the test ${test.path}. See that it is still right.`);
    return rulings;
  }

  /** Runs a session that should only read, and gives the files that it changed all the same. */
  async writtenDuring<Result>(session: () => Promise<Result>): Promise<[Result, string[]]> {
    const history = await this.beforeAgent();
    const before = new Map([...history.kept.versions].map(([file, versions]) => [file, versions.length]));
    const earlier = new Map((await this.changes()).map(({ path, after }) => [path, after()]));
    const result = await session();
    const later = new Map((await this.changes()).map(({ path, after }) => [path, after()]));
    const differs = (file: string) =>
      earlier.has(file) !== later.has(file) || later.get(file) === undefined || earlier.get(file) !== later.get(file);
    const isNew = (file: string) =>
      history.kept.versions
        .get(file)
        ?.slice(before.get(file))
        .some((kept) => history.mayBeAgents(kept));
    const isIgnored = (file: string) => Object.hasOwn(this.latest?.ignored ?? {}, file);
    return [
      result,
      [...new Set([...earlier.keys(), ...later.keys()])].filter(
        (file) => isNew(file) && differs(file) && !isIgnored(file),
      ),
    ];
  }

  async beforeAgent(): Promise<TreeHistory> {
    const { project } = this;
    if (this.isStale) await this.changes();
    const history = (this.history ??= await this.begin());
    if (this.watcher) return history;
    this.shell ??= new StatusShell(project);
    const isIgnored = (entry: string) => Object.hasOwn((this.latest ?? history.start.tree).ignored, entry);
    const keep = (file: string) => history.kept.keep(file, undefined, MAX_JUDGED_BYTES);
    this.watcher = new TreeWatcher(project, await listFiles(project), isIgnored, (file) => orNothing(() => keep(file)));
    const onState = (_: string, name: string | null) => name === 'saves.json' && orNothing(() => history.noteSaves());
    this.savesWatcher = orNothing(() =>
      watch(project.worktreeState, { persistent: false }, onState).on('error', () => undefined),
    );
    return history;
  }

  afterAgent(): void {
    this.isStale = true;
    this.watcher?.flush();
  }

  /** The person's work that is out of the tree as it was last read, and could go back. */
  async wiped(): Promise<{ putBack: PutBack; pieces: Piece[] } | undefined> {
    if (!this.history) return undefined;
    const putBack = (this.putBack ??= new PutBack(this.project, this.history));
    const pieces = await putBack.pieces();
    return pieces.length > 0 ? { putBack, pieces } : undefined;
  }

  /** Puts back what no round has tried, and leaves in the record what of the person's work is no longer in its file. */
  async close(): Promise<void> {
    this.shell?.close();
    this.savesWatcher?.close();
    this.watcher?.close();
    if (!this.history) return;
    try {
      if (this.isStale) await this.changes();
    } catch (error) {
      // The agent may have broken git too. The files that were copied can be looked at without it.
      for (const file of this.history.kept.versions.keys()) orNothing(() => this.history?.kept.keep(file));
      throw error;
    } finally {
      await this.returnWork(this.history);
    }
  }

  private async returnWork(history: TreeHistory): Promise<void> {
    const wiped = await this.wiped();
    await wiped?.putBack.put(wiped.pieces);
    const returned = [...(this.putBack?.files ?? [])];
    if (returned.length > 0)
      this.note(`The agent removed uncommitted work of yours. It was put back in ${oneLine(listed(returned), 300)}.`);
    const losses = await findDisplaced(this.project, history);
    this.run.displaced = losses.map(({ path, copy, isSure }) => ({ path, copy, isSure }));
  }

  private async begin(): Promise<TreeHistory> {
    const history = await TreeHistory.begin(this.project, this.folder, this.run);
    const uncopied = Object.keys(history.start.tree.dirty).filter((file) => {
      const [kept] = history.kept.versions.get(file) ?? [];
      return kept && !kept.copy && entryAt(path.join(this.project.root, file))?.isFile();
    });
    if (uncopied.length > 0)
      this.note(`No copy was kept of ${someOf(uncopied)}: only readable files up to 64 MB are copied.`);
    return history;
  }
}
