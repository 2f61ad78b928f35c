// Which process is working on a run.
import path from 'node:path';
import * as z from 'zod/mini';
import { isClaimed, thisProcess, whileClaimed } from './claim';
import { MisslogError } from './errors';
import { withLock } from './lock';
import type { Project } from './project';
import { StoredFormat } from './stored';

const STALE_MS = 120_000;

const claims = new StoredFormat(1, z.object({ machine: z.string(), pid: z.number() }));
const claimIn = (folder: string) => path.join(folder, 'live.json');

export function isLive(folder: string): boolean {
  const claimant = claims.read(claimIn(folder));
  return claimant !== undefined && isClaimed(claimIn(folder), claimant, STALE_MS);
}

export async function whileLive<Result>(
  project: Project,
  folder: string,
  work: () => Promise<Result>,
  refusal = () => `The run ${path.basename(folder)} is still going on.`,
): Promise<Result> {
  await withLock(project, 'run-start', async () => {
    if (isLive(folder)) throw new MisslogError(refusal());
    await claims.write(claimIn(folder), thisProcess(), { fsync: false });
  });
  return whileClaimed(claimIn(folder), work);
}
