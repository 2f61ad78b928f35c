import path from 'node:path';
import { entriesIn } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { sha256 } from '../project/sha256';
import { readBytes } from '../project/text-file';
import { removeOlderThan } from '../turns/session-files';

const VERSION = 1;
/** Another worktree or branch may still have the text. */
const KEPT_DAYS = 30;

/** One model's vectors, in a file for each text. A file is 32-bit floats: the size of a vector, then the vectors. */
export class VectorCache {
  private readonly folder: string;
  private readonly loaded = new Map<string, Float32Array[]>();

  constructor(project: Project, model: string) {
    this.folder = path.join(project.cloneState, 'vectors', `${VERSION}-${sha256(model).slice(0, 16)}`);
  }

  /** A damaged file reads as none. */
  get(key: string): Float32Array[] | undefined {
    const vectors = this.loaded.get(key) ?? orNothing(() => decoded(readBytes(path.join(this.folder, key))));
    if (vectors) this.loaded.set(key, vectors);
    return vectors;
  }

  async set(key: string, vectors: Float32Array[]): Promise<void> {
    const parts = [Float32Array.of(vectors[0]?.length ?? 0), ...vectors];
    const bytes = Buffer.concat(parts.map(({ buffer }) => new Uint8Array(buffer)));
    await replaceFile(path.join(this.folder, key), bytes, { fsync: false });
    this.loaded.set(key, vectors);
  }

  dropOthers(keys: ReadonlySet<string>): void {
    for (const key of this.loaded.keys()) if (!keys.has(key)) this.loaded.delete(key);
    const others = entriesIn(this.folder).filter((entry) => entry.isFile() && !keys.has(entry.name));
    removeOlderThan(
      KEPT_DAYS,
      others.map(({ name }) => path.join(this.folder, name)),
    );
  }
}

function decoded(bytes: Buffer | null): Float32Array[] | undefined {
  const numbers = new Float32Array(new Uint8Array(bytes ?? []).buffer);
  const size = numbers[0] ?? 0;
  const count = (numbers.length - 1) / size;
  if (![size, count].every((number) => Number.isInteger(number) && number > 0)) return undefined;
  return Array.from({ length: count }, (_, index) => numbers.subarray(1 + index * size, 1 + (index + 1) * size));
}
