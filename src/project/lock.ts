// A lock is a folder of claims. Whoever adds one and then sees no other holds it. As each claim names its process and
// has a name of its own, that of a killed process is removed at once, and never someone else's in its place.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dropClaim, isClaimed, thisProcess, whileClaimed } from './claim';
import { causeOf, MisslogError } from './errors';
import { fileNameFor } from './paths';
import type { Project } from './project';

const LONGEST_WAIT_MS = 60_000;
const STALE_MS = 30_000;

/** Runs `work` while no other process or window holds the named lock. */
export async function withLock<Result>(
  project: Project,
  name: string,
  work: () => Promise<Result>,
  giveUp = AbortSignal.timeout(LONGEST_WAIT_MS),
): Promise<Result> {
  const folder = folderOf(project, name);
  while (!giveUp.aborted) {
    const claim = acquire(folder);
    if (claim) return whileClaimed(claim, work);
    await sleep(10 + Math.random() * 30);
  }
  throw new MisslogError(`Another Misslog process is holding ${folder}. Try again when it has finished.`);
}

/** For work that needs doing only once: where another process or window is at it, nothing happens. */
export async function unlessLocked(project: Project, name: string, work: () => Promise<void>): Promise<void> {
  const claim = acquire(folderOf(project, name));
  if (claim) await whileClaimed(claim, work);
}

function folderOf(project: Project, name: string): string {
  return path.join(project.worktreeState, 'locks', fileNameFor(name));
}

function acquire(folder: string): string | undefined {
  const { pid, machine } = thisProcess();
  const own = [pid, Math.random().toString(36).slice(2), encodeURIComponent(machine)].join('+');
  const hasRival = () => readdirSync(folder).some((name) => name !== own && isStanding(folder, name));
  try {
    mkdirSync(folder, { recursive: true });
    if (hasRival()) return undefined;
    writeFileSync(path.join(folder, own), '');
    if (!hasRival()) return path.join(folder, own);
  } catch (error) {
    throw new MisslogError(`Cannot write in ${folder}: ${causeOf(error)}.`);
  }
  dropClaim(path.join(folder, own));
  return undefined;
}

function isStanding(folder: string, name: string): boolean {
  const [, pid, machine] = /^(\d+)\+\w*\+(.*)$/.exec(name) ?? [];
  if (machine === undefined) return false;
  const claimant = { pid: Number(pid), machine: decodeURIComponent(machine) };
  if (isClaimed(path.join(folder, name), claimant, STALE_MS)) return true;
  dropClaim(path.join(folder, name));
  return false;
}
