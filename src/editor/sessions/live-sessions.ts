import { setTimeout as delay } from 'node:timers/promises';
import type { FSWatcher } from 'chokidar';
import * as vscode from 'vscode';
import { isInside, relativePath } from '../../project/paths';
import { watchFolders } from '../../project/watch-folders';
import { rootsOf, storesOf } from '../../sessions/find-transcripts';
import { SessionIndex } from '../../sessions/session-index';
import type { Messages } from '../display/messages';
import { withBarIfLong } from '../display/progress';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';

const SETTLE_MS = 100;
const LONG_FROM_BYTES = 50 * 2 ** 20;

/** Follows the agents' transcripts, and keeps the project's session index current. */
export class LiveSessions extends Owner {
  index: SessionIndex;
  /** `stopped` lasts from a cancel or a deletion of the index until the next refresh by hand. */
  status: 'reading' | 'following' | 'off' | 'stopped' = 'reading';
  private watcher: FSWatcher | undefined;
  private timer: NodeJS.Timeout | undefined;
  private control = new AbortController();
  private work: Promise<void> = Promise.resolve();
  private isOn: boolean | undefined;

  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
    private readonly dist: string,
  ) {
    super();
    this.index = new SessionIndex(repository.project);
    this.own({ dispose: () => void this.stop('off') });
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('misslog') && repository.refreshSoon('state'),
      ),
    );
  }

  /** Called with the config's word each time that it is read. The person's own setting can also say no. */
  follow(isAllowed: boolean): void {
    const isOn = isAllowed && vscode.workspace.getConfiguration('misslog').get('readSessions') !== false;
    if (isOn === this.isOn) return;
    this.isOn = isOn;
    this.restart();
  }

  restart(): void {
    void this.stop('off');
    this.index = new SessionIndex(this.repository.project);
    if (!this.isOn || this.isDisposed) return;
    [this.status, this.control] = ['reading', new AbortController()];
    const { signal } = this.control;
    this.updateSoon();
    storesOf(rootsOf(this.repository.project)).then(
      (stores) => {
        if (signal.aborted) return;
        const isWanted = (file: string, isFolder: boolean | undefined) =>
          stores.some((store) => {
            const name = relativePath(store.folder, file);
            if (name === '' || !isInside(store.folder, file)) return isInside(file, store.folder);
            return (
              isFolder === undefined ||
              (isFolder ? store.enters(name) : store.holds(name) && !this.index.isForeign(file))
            );
          });
        this.watcher = watchFolders(
          stores.map(({ folder }) => folder),
          isWanted,
          () => this.updateSoon(),
          this.messages,
        );
      },
      (error: unknown) => this.messages.log(error),
    );
  }

  /** Resolves once nothing more will be written to the index. */
  stop(status: 'off' | 'stopped' = 'stopped'): Promise<void> {
    this.status = status;
    this.control.abort();
    clearTimeout(this.timer);
    this.timer = undefined;
    void this.watcher?.close();
    return this.work;
  }

  /** Resolves once the first reading is over. */
  async settled(): Promise<void> {
    await this.repository.refresh();
    while (this.status === 'reading' && this.isOn && !this.isDisposed) await delay(SETTLE_MS);
  }

  updateSoon(): void {
    if (this.control.signal.aborted) return;
    this.timer ??= setTimeout(() => {
      this.work = this.work.then(() => {
        this.timer = undefined;
        return this.update();
      });
    }, SETTLE_MS);
  }

  private async update(): Promise<void> {
    const { signal } = this.control;
    const from = this.status === 'reading' ? LONG_FROM_BYTES : Infinity;
    const bar = { title: 'Misslog is reading past sessions', from, onCancel: () => this.stop() };
    if (signal.aborted) return;
    const read = () => withBarIfLong(bar, (onProgress) => this.index.update({ signal, onProgress, dist: this.dist }));
    const [before, hasChanged] = [this.status, await this.repository.attempt('sessions', read, signal)];
    // After a stop or a restart, the status is no longer this reading's to set.
    if (this.control.signal === signal && !this.control.signal.aborted) this.status = 'following';
    if (hasChanged === false && this.status === before) return;
    await this.repository.refresh();
  }
}
