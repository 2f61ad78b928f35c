import { isDeepStrictEqual } from 'node:util';
import type { FSWatcher } from 'chokidar';
import { MemoryChecker } from '../../memories/flags';
import { MemoryReader } from '../../memories/memory-reader';
import { type Memories, readMemories } from '../../overview/memories';
import { watchPaths } from '../../project/watch-folders';
import type { Messages } from '../display/messages';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';

const SETTLE_MS = 200;
/** A file or symbol that a memory names may go at any save, and its flag need not follow each one. */
const RECHECK_MS = 30_000;

/** Follows the agents' memories and the lessons, so that each change gets its version. */
export class LiveMemories extends Owner {
  /** Undefined until they have been read. */
  latest: Memories | undefined;
  private readonly reader: MemoryReader;
  private readonly checker: MemoryChecker;
  private watched: { readonly places: string; readonly watcher: FSWatcher } | undefined;
  private timer: { readonly due: number; readonly handle: NodeJS.Timeout } | undefined;
  private work: Promise<unknown> = Promise.resolve();
  private scan: object | undefined;

  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
    private readonly onChange: () => void,
  ) {
    super();
    [this.reader, this.checker] = [new MemoryReader(repository.project), new MemoryChecker(repository.project)];
    this.own({ dispose: () => clearTimeout(this.timer?.handle) });
    this.own({ dispose: () => this.watched?.watcher.close() });
  }

  /** `scan` is another object whenever the steering may have changed. */
  follow(scan: object): void {
    if (scan !== this.scan) this.readSoon();
    this.scan = scan;
  }

  treeChanged(): void {
    if (this.latest?.memories.length) this.readSoon(RECHECK_MS);
  }

  readSoon(delay = SETTLE_MS): void {
    const due = Date.now() + delay;
    if (this.isDisposed || (this.timer && this.timer.due <= due)) return;
    clearTimeout(this.timer?.handle);
    const handle = setTimeout(() => {
      this.timer = undefined;
      void this.current();
    }, delay);
    this.timer = { due, handle };
  }

  /** As the disk has them now. */
  current(): Promise<Memories> {
    const reading = this.work.then(() => this.read());
    this.work = reading;
    return reading;
  }

  private async read(): Promise<Memories> {
    const { project, state } = this.repository;
    const before = this.latest;
    const read = await this.repository.attempt('memories', async () => {
      const memories = await readMemories(project, state, this.reader, this.checker);
      this.watch(await this.reader.places());
      return memories;
    });
    this.latest = read ?? this.latest ?? { memories: [], notes: [] };
    if (!isDeepStrictEqual(before, this.latest)) this.onChange();
    return this.latest;
  }

  private watch(places: readonly string[]): void {
    if (this.isDisposed || places.join() === this.watched?.places) return;
    void this.watched?.watcher.close();
    this.watched = { places: places.join(), watcher: watchPaths(places, () => this.readSoon(), this.messages) };
  }
}
