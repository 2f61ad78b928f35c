import type { SessionWithTurns } from '../sessions/session';
import { fromFailedCheck } from './from-checks';
import { fromPrompt, fromStoppedCalls } from './from-words';
import type { Candidate } from './suggestion';

/** All that a session's own turns suggest. */
export function fromTurns(session: SessionWithTurns): Candidate[] {
  return session.turns.flatMap((_turn, index) => {
    const place = { session, index };
    return [fromPrompt(place) ?? [], fromStoppedCalls(place), fromFailedCheck(place) ?? []].flat();
  });
}
