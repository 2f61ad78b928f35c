import { dayOf } from '../project/dates';
import { shortLine } from './candidate';
import type { Reported } from './reported';
import type { Candidate } from './suggestion';
import { topicOf } from './topic';

/** A lesson was written down as a miss. A bug need not be an agent's at all. */
const SCORES: Record<Reported['source'], number> = { lesson: 0.8, revert: 0.6, review: 0.55, fix: 0.5, bug: 0.4 };

export function fromReported(reported: Reported): Candidate {
  const { source, what, date = dayOf() } = reported;
  const isRule = source === 'lesson';
  return {
    ...reported,
    what: shortLine(what, 300),
    request: '',
    date,
    score: SCORES[source],
    isRule,
    topic: topicOf(what),
  };
}
