import type { Project } from '../project/project';
import { partsBySession } from '../sessions/read-sessions';
import { recordedCalls } from '../sessions/recorded-calls';
import type { TurnLink } from '../sessions/session';
import type { SessionIndex } from '../sessions/session-index';
import { evidenceIn } from './call-evidence';
import type { Memory } from './memory';

/** Between the time of a call in its transcript and that of the write. */
const CLOCK_SLACK_MS = 2000;

/** `isGuess` is set where no call was found that holds the memory's words. */
export type Origin = TurnLink & { readonly isGuess: boolean };

interface Candidate {
  readonly at: number;
  readonly origin: Origin;
}

/** The turn of the latest call whose words are still in the memory. Failing that, the best guess, if there is any ground for one. */
export async function turnThatWrote(
  project: Project,
  index: SessionIndex,
  memory: Memory,
): Promise<Origin | undefined> {
  const found: Candidate[] = [];
  const best = () => found.sort((a, b) => Number(b.origin.isGuess) - Number(a.origin.isGuess) || a.at - b.at).at(-1);
  const until = (memory.updatedAt ?? Infinity) + CLOCK_SLACK_MS;
  for (const parts of partsBySession(index)) {
    const [{ agent, id: session }] = parts;
    const leader = best();
    if (leader?.origin.isGuess === false && parts.every(({ lastAt }) => lastAt < leader.at)) break;
    if (memory.agent !== null && memory.agent !== agent) continue;
    const isNamed = memory.session === session;
    const { turns } = await recordedCalls(index, parts);
    for (const [before, { at, calls }] of turns.entries()) {
      const link = { agent, session, turn: before + 1 };
      // Agents also write memories after the fact, and name only the session.
      if (isNamed && (before === 0 || at <= until)) found.push({ at: 0, origin: { ...link, isGuess: true } });
      for (const call of calls) {
        const evidence = call.outcome ? undefined : await evidenceIn(project, call, memory);
        const isGround = evidence === 'words' || evidence === 'place' || (evidence && isNamed && call.at <= until);
        if (isGround) found.push({ at: call.at, origin: { ...link, isGuess: evidence !== 'words' } });
      }
    }
  }
  return best()?.origin;
}
