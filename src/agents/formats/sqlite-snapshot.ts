// SQLite itself would create or change a -shm file even to read, so a database is copied into memory instead,
// with the committed part of its write-ahead log laid over it. The format: https://sqlite.org/fileformat2.html
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../project/errors';
import { realPath } from '../../project/paths';

const [LOG_HEADER, FRAME_HEADER] = [32, 24];
const LOG_MAGIC = 0x377f0682;
const JOURNAL_MAGIC = 'd9d505f920a163d7';
const ATTEMPTS = 25;
const MAX_MEGABYTES = 512;

/**
 * Closing any descriptor of a file drops every POSIX lock that the process holds on it, and an agent that is an
 * extension shares our process. So a database stays open until another file takes its place.
 */
const held = new Map<string, number>();

/** The database as of its last commit, as one file that needs no log. */
export async function snapshotOf(link: string): Promise<Buffer> {
  const file = realPath(link);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [database, log] = [readDatabase(file), bytesOf(`${file}-wal`)];
    const isHalfWritten = bytesOf(`${file}-journal`, 8).toString('hex') === JOURNAL_MAGIC;
    // Without a lock, only a second look shows that no checkpoint or restart of the log came in between.
    const isSameLog = bytesOf(`${file}-wal`, LOG_HEADER).equals(log.subarray(0, LOG_HEADER));
    if (!isHalfWritten && isSameLog && readDatabase(file).equals(database)) return withLog(database, log);
    await sleep(attempt * 2);
  }
  throw new Error('it is in the middle of a write');
}

function withLog(database: Buffer, log: Buffer): Buffer {
  const frames = database.length > 0 ? committedFrames(log) : [];
  const last = frames.at(-1);
  const size = last ? last.readUInt32BE(4) * (last.length - FRAME_HEADER) : database.length;
  const image = last ? Buffer.concat([database], bounded(size)) : database;
  for (const frame of frames) {
    const offset = (frame.readUInt32BE(0) - 1) * (frame.length - FRAME_HEADER);
    if (offset < size) frame.copy(image, offset, FRAME_HEADER);
  }
  // These two bytes would send SQLite looking for a log.
  if (image[18] === 2) image.fill(1, 18, 20);
  return image;
}

/** Frames count while their salts and running checksum hold, and only up to the last that ends a transaction. */
function committedFrames(log: Buffer): Buffer[] {
  if (log.length < LOG_HEADER || (log.readUInt32BE(0) & ~1) !== LOG_MAGIC) return [];
  const words = new DataView(log.buffer, log.byteOffset, log.length);
  const isLittleEndian = log.readUInt32BE(0) === LOG_MAGIC;
  let [first, second] = [0, 0];
  const add = (start: number, end: number) => {
    for (let at = start; at < end; at += 8) {
      first = (first + words.getInt32(at, isLittleEndian) + second) | 0;
      second = (second + words.getInt32(at + 4, isLittleEndian) + first) | 0;
    }
  };
  const matches = (at: number) => first === words.getInt32(at) && second === words.getInt32(at + 4);
  add(0, 24);
  if (!matches(24)) return [];

  const [length, salts] = [FRAME_HEADER + log.readUInt32BE(8), log.subarray(16, 24)];
  const frames: Buffer[] = [];
  for (let start = LOG_HEADER; start + length <= log.length; start += length) {
    const frame = log.subarray(start, start + length);
    add(start, start + 8);
    add(start + FRAME_HEADER, start + length);
    if (!frame.subarray(8, 16).equals(salts) || !matches(start + 16)) break;
    frames.push(frame);
  }
  return frames.slice(0, frames.findLastIndex((frame) => frame.readUInt32BE(4) > 0) + 1);
}

function readDatabase(file: string): Buffer {
  const stats = statSync(file);
  const size = sizeOf(stats);
  const known = held.get(file);
  const isCurrent = known !== undefined && fstatSync(known).ino === stats.ino;
  const descriptor = isCurrent ? known : openSync(file, 'r');
  if (known !== undefined && !isCurrent) closeSync(known);
  held.set(file, descriptor);
  return openingOf(descriptor, size);
}

/** Empty where there is no such file. */
function bytesOf(file: string, limit?: number): Buffer {
  let descriptor: number | undefined;
  try {
    const size = sizeOf(statSync(file));
    descriptor = openSync(file, 'r');
    return openingOf(descriptor, limit ?? size);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return Buffer.alloc(0);
    throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function sizeOf(stats: Stats): number {
  if (!stats.isFile()) throw new Error('it is not a file');
  return bounded(stats.size);
}

function openingOf(descriptor: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, 0));
}

function bounded(size: number): number {
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  return size;
}
