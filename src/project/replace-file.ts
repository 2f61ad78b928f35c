// Not the `atomically` package: on a nearly full disk, it takes a short write for a whole one and cuts the file off.
import { chmodSync, chownSync, mkdirSync, renameSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { causeOf, codeOf, MisslogError } from './errors';
import { orNothing } from './or-nothing';
import { realPath } from './paths';

/** On Windows, a scanner or another reader that has the file open makes a rename fail for a moment. */
const RENAME_WAITS_MS = process.platform === 'win32' ? [10, 50, 200, 500, 1500] : [];

export interface Replacing {
  /** By default the file's present mode. */
  readonly mode?: number;
  /** Without it, a write is several times quicker, and still whole after a kill. It may not be after a power cut. */
  readonly fsync?: boolean;
  /** Where the content is written first, if that is on the same disk. By default, beside the file. */
  readonly staging?: string;
}

/** The file has its old content or the new, whatever happens. Its symlink and its owner stay, and its folder is made. */
export function replaceFileSync(file: string, content: string | Uint8Array, options: Replacing = {}): void {
  const target = realPath(file);
  const { staging } = options;
  try {
    mkdirSync(path.dirname(target), { recursive: true });
    try {
      replaceBy(staging ?? stagingBeside(target, Math.random().toString(36).slice(2)), target, content, options);
    } catch (error) {
      if (!staging || codeOf(error) !== 'EXDEV') throw error;
      replaceBy(stagingBeside(target), target, content, options);
    }
  } catch (error) {
    throw new MisslogError(`Cannot write ${file}: ${causeOf(error)}.`);
  }
}

/** Writes land in the order of the calls, whether or not each is awaited. */
export function replaceFile(file: string, content: string | Uint8Array, options?: Replacing): Promise<void> {
  return new Promise((resolve) => {
    replaceFileSync(file, content, options);
    resolve();
  });
}

/** Without a mark, the place that stands in for a `staging` on another disk. */
export function stagingBeside(target: string, mark = 'staged'): string {
  return path.join(path.dirname(target), `.misslog-${mark}.tmp`);
}

function replaceBy(staged: string, target: string, content: string | Uint8Array, options: Replacing): void {
  const old = statSync(target, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error('it is not a file');
  const { mode = old && old.mode & 0o7777, fsync = true, staging } = options;
  const discard = () => orNothing(() => unlinkSync(staged));
  if (staging) discard();
  try {
    writeFileSync(staged, content, { flag: 'wx', mode, flush: fsync });
    // Some disks know neither owners nor modes.
    if (old && process.getuid && (old.uid !== process.getuid() || old.gid !== process.getgid?.()))
      orNothing(() => chownSync(staged, old.uid, old.gid));
    if (mode !== undefined) orNothing(() => chmodSync(staged, mode));
    rename(staged, target);
  } catch (error) {
    discard();
    throw error;
  }
}

function rename(from: string, to: string, [wait, ...later] = RENAME_WAITS_MS): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (wait === undefined || !/^E(?:PERM|BUSY|ACCES)$/.test(codeOf(error) ?? '')) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    rename(from, to, later);
  }
}
