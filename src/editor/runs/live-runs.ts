import path from 'node:path';
import type { FSWatcher } from 'chokidar';
import type { Run } from '../../flows/runs/run';
import { readRun, runFolder, runsFolder } from '../../flows/runs/store';
import { Artefacts } from '../../flows/stages/artefacts';
import { type Checkpoint, openCheckpoint } from '../../flows/stages/decide';
import { entriesIn, entryAt } from '../../project/file-kind';
import { isLive } from '../../project/live';
import { orNothing } from '../../project/or-nothing';
import { isInside } from '../../project/paths';
import type { Project } from '../../project/project';
import { watchFolders } from '../../project/watch-folders';
import type { Messages } from '../display/messages';
import { Owner } from '../workspace/owner';

const POLL_MS = 700;

export interface ShownRun {
  readonly run: Run;
  readonly artefacts: Artefacts;
  /** Only where the run is at rest, so that a decision can be taken. */
  readonly checkpoint?: Checkpoint;
}

export function showRun(project: Project, id: string): ShownRun {
  const [run, artefacts] = [readRun(project, id), new Artefacts(runFolder(project, id))];
  return { run, artefacts, checkpoint: run.canResume ? openCheckpoint(run, artefacts) : undefined };
}

/**
 * The runs of loops and flows, whichever process writes them. The mark that a run leaves in the tree is watched, and so
 * is the folder of one at rest. Only a run at work is polled, which also finds one whose process was killed.
 */
export class LiveRuns extends Owner {
  private known = new Map<string, ShownRun>();
  private stamp: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private watched: { readonly names: string; readonly watcher: FSWatcher } | undefined;

  constructor(
    private readonly project: Project,
    private readonly messages: Pick<Messages, 'log'>,
    private readonly onChange: () => void,
  ) {
    super();
    const mark = path.join(runsFolder(project), 'live.json');
    const watcher = watchFolders([project.worktreeState], (file) => isInside(file, mark), onChange, messages);
    this.own({ dispose: () => watcher.close() });
    this.own({ dispose: () => this.watched?.watcher.close() });
    this.own({ dispose: () => clearTimeout(this.timer) });
  }

  /** The latest first. A run that has ended is read once. */
  read(): ShownRun[] {
    if (this.stamp !== this.stampNow()) this.catchUp();
    return [...this.known.values()].sort((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt));
  }

  private get unfinished(): string[] {
    const names = entriesIn(runsFolder(this.project)).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
    return names.filter((name) => {
      const run = this.known.get(name)?.run;
      return !run || run.canResume || run.state === 'running';
    });
  }

  private get folders(): string[] {
    return ['', ...this.unfinished].map((name) => path.join(runsFolder(this.project), name));
  }

  private catchUp(): void {
    const [folder, stale] = [runsFolder(this.project), this.unfinished];
    // Taken first, so that what is written meanwhile counts as a change.
    this.stamp = this.stampNow();
    for (const id of this.known.keys())
      if (stale.includes(id) || !entryAt(path.join(folder, id))) this.known.delete(id);
    for (const id of stale) {
      const shown = orNothing(() => showRun(this.project, id));
      if (shown) this.known.set(id, shown);
    }
    this.watch(this.unfinished.map((id) => path.join(folder, id)));
    this.poll();
  }

  private watch(folders: readonly string[]): void {
    if (this.isDisposed || folders.join() === (this.watched?.names ?? '')) return;
    void this.watched?.watcher.close();
    const isWanted = (file: string, isFolder: boolean | undefined) =>
      folders.includes(file) || (!isFolder && folders.includes(path.dirname(file)));
    this.watched = { names: folders.join(), watcher: watchFolders(folders, isWanted, this.onChange, this.messages) };
  }

  private poll(): void {
    clearTimeout(this.timer);
    if (this.isDisposed) return;
    this.timer = setTimeout(() => {
      if (this.stamp !== this.stampNow()) this.onChange();
      else if (this.folders.some(isAtWork)) this.poll();
    }, POLL_MS);
  }

  /** A record is replaced whole, which moves its folder's time. */
  private stampNow(): string {
    return this.folders.map((folder) => `${entryAt(folder)?.mtimeMs} ${isAtWork(folder)}`).join();
  }
}

function isAtWork(folder: string): boolean {
  return orNothing(() => isLive(folder)) ?? false;
}
