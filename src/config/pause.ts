import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { recordEvents } from '../history/history';
import { pauseFile, type Project, requireTrust } from '../project/project';
import { StoredFormat } from '../project/stored';

const stored = new StoredFormat(1, z.object({ until: z.nullable(z.iso.datetime()) }));

/** While it lasts, no guard or check runs by itself in this clone. Null lasts until it is resumed. */
export interface Pause {
  readonly until: string | null;
}

export function readPause(project: Project): Pause | undefined {
  const paused = stored.read(pauseFile(project));
  return paused && (paused.until === null || Date.parse(paused.until) > Date.now()) ? paused : undefined;
}

export async function pause(project: Project, minutes?: number): Promise<Pause> {
  requireTrust(project);
  const until = minutes === undefined ? null : new Date(Date.now() + minutes * 60_000).toISOString();
  await stored.write(pauseFile(project), { until });
  recordEvents(project, [{ type: 'paused', until }]);
  return { until };
}

/** Gives whether there was a pause to end. */
export function resume(project: Project): boolean {
  requireTrust(project);
  const wasPaused = readPause(project) !== undefined;
  rmSync(pauseFile(project), { force: true });
  if (wasPaused) recordEvents(project, [{ type: 'resumed' }]);
  return wasPaused;
}

export function describePause({ until }: Pause): string {
  return `paused until ${until ? new Date(until).toTimeString().slice(0, 5) : 'you resume them'}`;
}
