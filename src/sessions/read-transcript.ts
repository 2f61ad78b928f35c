import { closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { fieldsOf } from '../agents/formats/payload';
import type { AppendedFormat, ReaderMemory, Step, TranscriptFormat } from '../agents/formats/transcript';
import { codeOf } from '../project/errors';
import { parseJson } from '../project/json';

/** Small enough that the editor is never kept waiting. */
const CHUNK_BYTES = 2 ** 20;
const MAX_LINE_BYTES = 64 * 2 ** 20;
const MAX_WHOLE_BYTES = 256 * 2 ** 20;
/** A pipe in a file's place then fails, and does not wait for a writer. */
const READING = constants.O_RDONLY | constants.O_NONBLOCK;
const NEWLINE = 10;
const spareBuffers: Buffer[] = [];

interface Reading {
  readonly offset: number;
  readonly memory: ReaderMemory;
  /** Whether to read the next line even if indexing can do without it, as with the output of tools. */
  readonly wantsAll?: () => boolean;
  readonly signal?: AbortSignal;
  readonly onStep: (step: Step) => void;
}

/** Hands over a transcript's steps from an offset on, and gives the offset of its first line that is not yet whole. */
export async function readTranscript(file: string, format: TranscriptFormat, reading: Reading): Promise<number> {
  if ('readWhole' in format) {
    if (statSync(file).size > MAX_WHOLE_BYTES) {
      reading.onStep({ type: 'unknown', record: 'a file over 256 MB' });
      return 0;
    }
    const text = (await readFile(file, { flag: READING, encoding: 'utf8' })).replace(/^\uFEFF/, '');
    stepsOrUnknown(() => format.readWhole(text)).forEach(reading.onStep);
    return 0;
  }
  const descriptor = openSync(file, READING);
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let [offset, position, pieces] = [reading.offset, reading.offset, [] as Buffer[]];
  try {
    for (let size: number; (size = readSync(descriptor, buffer, 0, CHUNK_BYTES, position)) > 0; position += size) {
      const chunk = buffer.subarray(0, size);
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        const rest = chunk.subarray(start, end);
        if (position + end - offset > MAX_LINE_BYTES) reading.onStep({ type: 'unknown', record: 'a line over 64 MB' });
        else if (!readLine(pieces.length > 0 ? Buffer.concat([...pieces, rest]) : rest, format, reading)) {
          reading.onStep({ type: 'unknown', record: 'a line that is not JSON' });
        }
        if (pieces.length > 0) pieces = [];
        start = end + 1;
        offset = position + start;
      }
      if (start < size && position + size - offset <= MAX_LINE_BYTES) pieces.push(Buffer.from(chunk.subarray(start)));
      await setImmediate();
      reading.signal?.throwIfAborted();
    }
    // Without its line break, a last line is whole only if it parses.
    return pieces.length > 0 && readLine(Buffer.concat(pieces), format, { ...reading, wantsAll: () => true })
      ? position
      : offset;
  } finally {
    closeSync(descriptor);
    spareBuffers.push(buffer);
  }
}

/** A transcript may vanish or be locked as we read it. */
export function isOutOfReach(error: unknown): boolean {
  return /^E(?:NOENT|NOTDIR|LOOP|ACCES|PERM|BUSY|ISDIR|SPIPE)$/.test(codeOf(error) ?? '');
}

export function bytesAt(file: string, position: number, length: number): Buffer {
  const [descriptor, buffer] = [openSync(file, READING), Buffer.allocUnsafe(length)];
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
  } finally {
    closeSync(descriptor);
  }
}

function readLine(line: Buffer, format: AppendedFormat, { memory, wantsAll, onStep }: Reading): boolean {
  if (!wantsAll?.() && format.isDispensable?.(line)) return true;
  const text = line.toString().trim();
  const record = parseJson(text);
  if (record !== undefined)
    for (const step of stepsOrUnknown(() => format.read(fieldsOf(record), memory))) onStep(step);
  return record !== undefined || text === '';
}

/** One record in a shape that its reader did not foresee must not hide every session. */
function stepsOrUnknown(read: () => Step[]): Step[] {
  try {
    return read();
  } catch {
    return [{ type: 'unknown', record: 'a record of an unexpected shape' }];
  }
}
