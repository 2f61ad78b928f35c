import * as z from 'zod/mini';
import { MisslogError } from './errors';
import { parseJson } from './json';
import type { FileEdit } from './plan';
import { replaceFile, type Replacing } from './replace-file';
import { readLargeText } from './text-file';

/** One versioned JSON format of Misslog's local state. A damaged file reads as no file. */
export class StoredFormat<Value extends object> {
  constructor(
    private readonly version: number,
    private readonly schema: z.ZodMiniType<Value>,
  ) {}

  read(file: string): Value | undefined {
    const text = readLargeText(file);
    if (text === null) return undefined;
    // A file that was carried here may have gained a byte order mark.
    const json = parseJson(text.trimStart());
    const version = z.object({ version: z.number() }).safeParse(json).data?.version;
    if (version !== undefined && version > this.version) {
      throw new MisslogError(`${file} was written by a newer Misslog. Update this one.`);
    }
    return version === this.version ? this.schema.safeParse(json).data : undefined;
  }

  write(file: string, value: Value, options?: Replacing): Promise<void> {
    return replaceFile(file, this.textOf(value), options);
  }

  /** The write as one of a plan's records. Null deletes the file. */
  plan(file: string, value: Value | null): FileEdit {
    return { path: file, before: readLargeText(file), after: value && this.textOf(value) };
  }

  private textOf(value: Value): string {
    return JSON.stringify({ version: this.version, ...value });
  }
}
