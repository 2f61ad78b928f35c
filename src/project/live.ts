// Which process is working on a run. One that was killed leaves its mark, so the mark alone proves nothing.
import { mkdirSync, rmSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import * as z from 'zod/mini';
import { MisslogError } from './errors';
import { entryAt } from './file-kind';
import { orNothing } from './or-nothing';
import { hasEnded } from './process-ended';
import type { Project } from './project';
import { StoredFormat } from './stored';

const BEAT_MS = 10_000;
/** A process id may have gone to another process, or be another machine's. */
const STALE_MS = 12 * BEAT_MS;

const mark = new StoredFormat(1, z.object({ machine: z.string(), pid: z.number() }));
const markIn = (folder: string) => path.join(folder, 'live.json');

export function isLive(folder: string): boolean {
  const owner = mark.read(markIn(folder));
  if (!owner || Date.now() - (entryAt(markIn(folder))?.mtimeMs ?? 0) > STALE_MS) return false;
  return owner.machine !== hostname() || !hasEnded(owner.pid);
}

export async function whileLive<Result>(
  project: Project,
  folder: string,
  work: () => Promise<Result>,
  refusal = () => `The run ${path.basename(folder)} is still going on.`,
): Promise<Result> {
  const { withLock } = await import('./lock');
  await withLock(project, 'run-start', async () => {
    if (isLive(folder)) throw new MisslogError(refusal());
    mkdirSync(folder, { recursive: true });
    await mark.write(markIn(folder), { machine: hostname(), pid: process.pid });
  });
  const beat = setInterval(() => orNothing(() => utimesSync(markIn(folder), new Date(), new Date())), BEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(beat);
    rmSync(markIn(folder), { force: true });
  }
}
