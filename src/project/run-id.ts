import { randomBytes } from 'node:crypto';
import { MisslogError } from './errors';

export function newRunId(startedAt: string): string {
  return `${startedAt.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
}

/** An id names a folder, so it must not lead out of one. */
export function asRunId(given: string): string {
  if (!/^\w[\w.-]*$/.test(given)) throw new MisslogError(`"${given}" is not the id of a run.`);
  return given;
}
