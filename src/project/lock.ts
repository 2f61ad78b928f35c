import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf, MisslogError } from './errors';
import { fileNameFor } from './paths';
import type { Project } from './project';

const LONGEST_WAIT_MS = 60_000;

/** Runs `work` while no other process or window holds the named lock. The lock of a dead process expires. */
export async function withLock<Result>(
  project: Project,
  name: string,
  work: () => Promise<Result>,
  giveUp = AbortSignal.timeout(LONGEST_WAIT_MS),
): Promise<Result> {
  const target = await targetOf(project, name);
  while (!giveUp.aborted) {
    const release = await acquire(target);
    if (release) return holding(release, work);
    await sleep(10 + Math.random() * 30);
  }
  throw new MisslogError(`Another Misslog process is holding ${target}.lock. Try again when it has finished.`);
}

/** For work that needs doing only once: where another process or window is at it, nothing happens. */
export async function unlessLocked(project: Project, name: string, work: () => Promise<void>): Promise<void> {
  const release = await acquire(await targetOf(project, name));
  if (release) await holding(release, work);
}

type Release = () => Promise<void>;

async function targetOf(project: Project, name: string): Promise<string> {
  const folder = path.join(project.worktreeState, 'locks');
  await mkdir(folder, { recursive: true });
  return path.join(folder, fileNameFor(name));
}

async function acquire(target: string): Promise<Release | undefined> {
  try {
    return await lock(target, { realpath: false, onCompromised: () => undefined });
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return undefined;
    throw error;
  }
}

async function holding<Result>(release: Release, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } finally {
    // Releasing fails only when the lock has expired, as it does while a laptop sleeps.
    await release().catch(() => undefined);
  }
}
