import { readFileSync, statSync } from 'node:fs';
import { causeOf, codeOf, MisslogError } from './errors';

export const MAX_MEGABYTES = 16;

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** A file's bytes, or null where there is no such file. */
export function readBytes(file: string): Buffer | null {
  return readUpTo(MAX_MEGABYTES, file);
}

function readUpTo(maxMegabytes: number, file: string): Buffer | null {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > maxMegabytes * 2 ** 20) throw new Error(`it is larger than ${maxMegabytes} MB`);
    return readFileSync(file);
  } catch (error) {
    // Another process may remove the file between the look and the reading.
    if (codeOf(error) === 'ENOTDIR' || codeOf(error) === 'ENOENT') return null;
    throw new MisslogError(`Cannot read ${file}: ${causeOf(error)}.`);
  }
}

/** A byte order mark stays in the text, so that writing the text back keeps it. */
export function readText(file: string): string | null {
  const bytes = readBytes(file);
  return bytes && decode(bytes);
}

/** For Misslog's own state, which may hold a person's file several times over. */
export function readLargeText(file: string): string | null {
  const bytes = readUpTo(16 * MAX_MEGABYTES, file);
  return bytes && decode(bytes);
}

export function decode(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);
}

/** A text without a byte order mark is UTF-8, as nobody could read it back from UTF-16. */
export function encodeLike(original: Buffer | null, text: string): Buffer {
  const encoding = original && text.startsWith('\uFEFF') ? encodingOf(original) : 'utf-8';
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

function encodingOf(bytes: Buffer): Encoding {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  return mark === 'feff' ? 'utf-16be' : 'utf-8';
}
