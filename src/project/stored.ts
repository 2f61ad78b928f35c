import { renameSync, writeFileSync } from 'node:fs';
import * as z from 'zod/mini';
import { MisslogError } from './errors';
import { parseJson } from './json';
import { readText } from './text-file';

/** One versioned JSON format of Misslog's local state. A damaged file reads as no file. */
export class StoredFormat<Value extends object> {
  constructor(
    private readonly version: number,
    private readonly schema: z.ZodMiniType<Value>,
  ) {}

  read(file: string): Value | undefined {
    const text = readText(file);
    if (text === null) return undefined;
    // A file that was carried here may have gained a byte order mark.
    const json = parseJson(text.trimStart());
    const version = z.object({ version: z.number() }).safeParse(json).data?.version;
    if (version !== undefined && version > this.version) {
      throw new MisslogError(`${file} was written by a newer Misslog. Update this one.`);
    }
    return version === this.version ? this.schema.safeParse(json).data : undefined;
  }

  /** Without `fsync` it is several times quicker, and still whole after a kill. */
  async write(file: string, value: Value, { fsync = true } = {}): Promise<void> {
    // Loaded late: the pre-tool hook reads state on every call and seldom writes it.
    const { writeFile } = await import('atomically');
    await writeFile(file, JSON.stringify({ version: this.version, ...value }), { fsync });
  }

  /** Quicker still, for a file with one writer, in a folder that exists. */
  writeQuickly(file: string, value: Value): void {
    writeFileSync(`${file}.next`, JSON.stringify({ version: this.version, ...value }));
    renameSync(`${file}.next`, file);
  }
}
