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
  const folder = path.join(project.worktreeState, 'locks');
  await mkdir(folder, { recursive: true });
  const release = await acquire(path.join(folder, fileNameFor(name)), giveUp);
  try {
    return await work();
  } finally {
    // Releasing fails only when the lock has expired, as it does while a laptop sleeps.
    await release().catch(() => undefined);
  }
}

async function acquire(target: string, giveUp: AbortSignal): Promise<() => Promise<void>> {
  while (!giveUp.aborted) {
    try {
      return await lock(target, { realpath: false, onCompromised: () => undefined });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
      await sleep(10 + Math.random() * 30);
    }
  }
  throw new MisslogError(`Another Misslog process is holding ${target}.lock. Try again when it has finished.`);
}
