// Guards read texts synchronously, and a process for each text would take longer than all the rest. So work that
// meets an object which is not loaded yet is done again, once the one running `git cat-file` has delivered it.
import { type ChildProcessByStdio, spawn, spawnSync } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { MAX_JUDGED_BYTES } from '../effects/file-text';
import type { Project } from '../project/project';

const KEPT_BYTES = 64 * 2 ** 20;
const NOT_LOADED = new Error('A git object is not loaded yet.');
const BATCH = ['cat-file', '--batch'];

export class GitObjects {
  private readonly loaded = new Map<string, Buffer | undefined>();
  private readonly wanted = new Set<string>();
  private readonly likely = new Set<string>();
  private bytes = 0;
  private git?: ChildProcessByStdio<Writable, Readable, null>;
  private answers?: AsyncGenerator<Buffer | undefined, undefined>;
  private works = 0;
  private lacked = 0;
  private isClosed = false;

  constructor(private readonly project: Project) {}

  /** Undefined where the object is missing or huge. Outside `settled`, each one costs a process. */
  get(name: string): Buffer | undefined {
    if (!this.project.trusted || !this.project.gitDir) return undefined;
    if (this.loaded.has(name)) return this.loaded.get(name);
    if (this.works === 0) return this.keep(name, this.readNow(name));
    this.wanted.add(name);
    this.lacked++;
    throw NOT_LOADED;
  }

  /** Has it come along with the next that is needed: waiting for git takes longer than git does. */
  expect(name: string): void {
    if (!this.loaded.has(name)) this.likely.add(name);
  }

  /** The result of the first run of `work` that lacked no object. */
  async settled<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    if (this.bytes > KEPT_BYTES && this.works === 0) {
      this.loaded.clear();
      this.bytes = 0;
    }
    this.works++;
    try {
      for (;;) {
        const lacked = this.lacked;
        try {
          const result = await work();
          if (lacked === this.lacked) return result;
        } catch (error) {
          if (lacked === this.lacked) throw error;
        }
        await this.loadWanted();
      }
    } finally {
      if (--this.works === 0 && this.isClosed) this.close();
    }
  }

  /** Later work still gets its objects, from a process that ends with it. */
  close(): void {
    this.git?.kill();
    [this.git, this.isClosed] = [undefined, true];
  }

  private async loadWanted(): Promise<void> {
    const names = [...new Set([...this.wanted, ...this.likely])];
    if (names.length === 0) return;
    this.wanted.clear();
    this.likely.clear();
    if (!this.git) {
      this.git = spawn('git', BATCH, { ...this.options(), stdio: ['pipe', 'pipe', 'ignore'] });
      // Without git its output ends at once, and every object is missing.
      for (const emitter of [this.git, this.git.stdin]) emitter.on('error', () => undefined);
      this.answers = objectsIn(this.git.stdout);
    }
    this.git.stdin.write(`${names.join('\n')}\n`);
    await Promise.all(names.map(async (name) => this.keep(name, (await this.answers?.next())?.value)));
  }

  private readNow(name: string): Buffer | undefined {
    const { status, stdout } = spawnSync('git', BATCH, { ...this.options(), input: name, maxBuffer: MAX_JUDGED_BYTES });
    const start = status === 0 ? stdout.indexOf('\n') + 1 : 0;
    return start > 0 && start < stdout.length ? stdout.subarray(start, -1) : undefined;
  }

  private keep(name: string, object: Buffer | undefined): Buffer | undefined {
    this.loaded.set(name, object);
    this.bytes += object?.length ?? 0;
    return object;
  }

  /** A partial clone must not go to the network for what it lacks. */
  private options() {
    return { cwd: this.project.root, env: { ...process.env, GIT_NO_LAZY_FETCH: '1' }, windowsHide: true };
  }
}

/** Lets a reader go on past what is not loaded yet, so that one round learns of all that it needs. */
export function unlessPending<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error === NOT_LOADED) return undefined;
    throw error;
  }
}

/** Each is a line that ends in its size, its bytes and a line break. A missing one is a line alone. */
async function* objectsIn(output: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined, undefined> {
  let [heading, size, left, pieces] = ['', 0, 0, [] as Buffer[]];
  for await (const chunk of output) {
    for (let start = 0, end: number; start < chunk.length; start = end) {
      if (left > 0) {
        end = Math.min(start + left, chunk.length);
        left -= end - start;
        if (size <= MAX_JUDGED_BYTES) pieces.push(chunk.subarray(start, end));
        if (left === 0) yield size <= MAX_JUDGED_BYTES ? Buffer.concat(pieces, size) : undefined;
        continue;
      }
      end = chunk.indexOf('\n', start) + 1 || chunk.length;
      heading += chunk.toString('latin1', start, end);
      if (!heading.endsWith('\n')) continue;
      size = Number(/ (\d+)\n/.exec(heading)?.[1] ?? -1);
      [heading, left, pieces] = ['', size + 1, []];
      if (size < 0) yield undefined;
    }
  }
}
