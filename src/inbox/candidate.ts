import { dayOf } from '../project/dates';
import { sha256 } from '../project/sha256';
import { oneLine } from '../project/wording';
import type { SessionWithTurns } from '../sessions/session';
import type { Candidate } from './suggestion';
import { topicOf } from './topic';

const LINE_LENGTH = 160;

/** `index` counts from 0. */
export interface TurnPlace {
  readonly session: SessionWithTurns;
  readonly index: number;
}

type Details = Pick<Candidate, 'source' | 'what' | 'score'> & Partial<Candidate>;

/** `key` tells it from the session's other suggestions, and must not change as the session goes on. */
export function candidateAt({ session, index }: TurnPlace, key: readonly unknown[], details: Details): Candidate {
  const turn = session.turns[index];
  return {
    id: sha256(JSON.stringify([session.agent, session.id, ...key])).slice(0, 12),
    text: details.what,
    date: dayOf(new Date(turn && turn.at > 0 ? turn.at : session.lastAt)),
    link: { agent: session.agent, session: session.id, turn: index + 1 },
    ...details,
    topic: details.topic ?? topicOf(details.what),
    what: shortLine(details.what),
    request: shortLine(details.request ?? turn?.prompt ?? ''),
  };
}

/** Cut between words: half of a secret would no longer be known for one when it is masked. */
export function shortLine(text: string, limit = LINE_LENGTH): string {
  const line = oneLine(text);
  return line.length > limit ? `${line.slice(0, limit).replace(/ ?[!-~]*$/, '')}…` : line;
}
