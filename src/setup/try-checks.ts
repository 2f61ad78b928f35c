import { filesFor } from '../checks/check-now';
import { recordCheck } from '../checks/record-check';
import { forgetResult } from '../checks/results';
import { checkSchema } from '../checks/schema';
import type { Project } from '../project/project';
import type { Candidate } from './candidate';

/** Nobody waits longer than this each time that an agent stops. */
export const SLOW_SECONDS = 30;

export interface Trial {
  readonly candidate: Candidate;
  readonly slow: boolean;
  /** How it went, worded to follow the check's name. */
  readonly outcome: string;
}

/** Runs a check once. It is ended as soon as it has proved slow. */
export async function tryCheck(
  project: Project,
  candidate: Candidate,
  signal: AbortSignal,
  slowSeconds = SLOW_SECONDS,
): Promise<Trial> {
  const check = checkSchema.parse({ ...candidate.check, timeout: slowSeconds });
  // Its result is kept, so that the first agent is not blamed for what fails already.
  const run = await recordCheck(project, candidate.id, check, {
    files: await filesFor(project, check, []),
    signal,
    countsHit: false,
  });
  const slow = run?.timedOut === true;
  if (slow) forgetResult(project, candidate.id);
  const ended = run ? (run.reason ?? `${run.status} in ${run.seconds.toFixed(1)} s`) : 'was stopped before it finished';
  return { candidate, slow, outcome: slow ? `takes over ${slowSeconds} s, so it is left to CI` : ended };
}

/** A slow check goes to CI, and its related-tests form, if wanted, takes its place at stop. */
export function placeAfterTrial({ candidate, slow }: Trial, wantsRelated: boolean): Candidate[] {
  if (!slow) return [candidate];
  const { id, check, related } = candidate;
  const inCi: Candidate = { id, check: { ...check, on: ['ci'], timeout: 1800 } };
  return related && wantsRelated
    ? [inCi, { id: `related-${id}`, check: { ...check, ...related, on: ['stop'] } }]
    : [inCi];
}
