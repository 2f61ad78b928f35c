// A file by which a process says that it is at work. One that was killed leaves its file, so that alone proves nothing.
import { readlinkSync, unlinkSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from './errors';
import { entryAt } from './file-kind';
import { orNothing } from './or-nothing';

const BEAT_MS = 5000;

export interface Claimant {
  readonly machine: string;
  readonly pid: number;
}

/** A sandbox may share the machine's name and number its processes anew, so it counts as a machine of its own. */
export function thisProcess(): Claimant {
  return { machine: hostname() + (orNothing(() => readlinkSync('/proc/self/ns/pid')) ?? ''), pid: process.pid };
}

/** A process id may have gone to another process, or be another machine's. Then only the claim's age tells. */
export function isClaimed(file: string, { machine, pid }: Claimant, staleMs: number): boolean {
  if (Date.now() - (entryAt(file)?.mtimeMs ?? 0) > staleMs) return false;
  return machine !== thisProcess().machine || !hasEnded(pid);
}

/** Keeps a claim fresh while `work` runs, and then gives it up. */
export async function whileClaimed<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  const beat = setInterval(() => orNothing(() => utimesSync(file, new Date(), new Date())), BEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(beat);
    dropClaim(file);
  }
}

/** One that cannot be removed expires. */
export function dropClaim(file: string): void {
  orNothing(() => unlinkSync(file));
}

/** A process id means something only on the machine that gave it. */
export function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
