// The calls behind a logged miss.
import { type Effects, once } from '../effects/effects';
import { fromFailedCheck } from '../inbox/from-checks';
import { fromPrompt } from '../inbox/from-words';
import type { Project } from '../project/project';
import { type Parts, partsBySession, withTurns } from '../sessions/read-sessions';
import { recordedCalls } from '../sessions/recorded-calls';
import { type SessionWithTurns, type TurnLink, turnLinkOf } from '../sessions/session';
import type { SessionIndex } from '../sessions/session-index';
import { Past } from './past';
import { PastSession } from './past-session';
import type { PastCatch } from './report';
import { summaryOf } from './summaries';
import type { Worktrees } from './worktrees';

/** A complaint may come after a question or two. */
const TURNS_BACK = 3;

export interface PastCall {
  /** In ISO form. */
  readonly at: string;
  readonly summary: string;
  /** Also where a hook refused it or the person rejected it. */
  readonly failed?: boolean;
  readonly effects: Effects;
}

/**
 * Reads the calls that a miss is about, in order, without those that neither run a command nor change a file.
 * `link` may be the URL in the miss log. There are none where the session is not on this machine.
 */
export function pastTurnReader(
  project: Project,
  index: SessionIndex,
): (link: TurnLink | string) => Promise<PastCall[]> {
  // Listing the sessions and the commits costs more than reading a turn, so all links share that.
  const [sessions, allParts] = [once(() => withTurns(index)), once(() => partsBySession(index))];
  const { worktrees } = new Past(project, index);
  return async (link) => {
    const behind = behindAmong(sessions(), link);
    const parts = allParts().find(([{ agent, id }]) => agent === behind[0]?.agent && id === behind[0].session);
    const wanted = behind.map(({ turn }) => turn);
    return parts ? callsIn(new Past(project, index), await worktrees(), parts, wanted) : [];
  };
}

async function callsIn(past: Past, worktrees: Worktrees, parts: Parts, wanted: readonly number[]): Promise<PastCall[]> {
  const [{ root }] = parts;
  const session = new PastSession(past, worktrees, root);
  const { turns } = await recordedCalls(past.index, parts);
  const found: PastCall[] = [];
  try {
    for (const [position, { calls }] of turns.slice(0, Math.max(...wanted)).entries()) {
      for (const call of calls) {
        await past.pause();
        const effects = await session.effectsOf(call);
        if (!effects || !wanted.includes(position + 1) || effects.commands.length + effects.changes.length === 0)
          continue;
        const [at, summary] = [new Date(call.at).toISOString(), summaryOf(call, root)];
        found.push({ at, summary, failed: call.outcome && true, effects });
      }
    }
  } finally {
    past.objects.close();
  }
  return found;
}

/** Those of the catches that are the miss which was logged with this link. */
export function catchesBehind(
  index: SessionIndex,
  link: TurnLink | string,
  catches: readonly PastCatch[],
): PastCatch[] {
  const behind = turnsBehind(index, link);
  return catches.filter(({ link: own }) =>
    behind.some(({ agent, session, turn }) => own?.agent === agent && own.session === session && own.turn === turn),
  );
}

/** A complaint is about the last turn that did anything. Any other link is to the turn that went wrong. */
export function turnsBehind(index: SessionIndex, given: TurnLink | string): TurnLink[] {
  return behindAmong(withTurns(index), given);
}

function behindAmong(sessions: readonly SessionWithTurns[], given: TurnLink | string): TurnLink[] {
  const link = typeof given === 'string' ? turnLinkOf(given) : given;
  const session = link && sessions.find(({ agent, id }) => agent === link.agent && id === link.session);
  const turn = link && session?.turns[link.turn - 1];
  if (!session || !turn) return [];
  const place = { session, index: link.turn - 1 };
  const before = session.turns.slice(0, place.index).findLastIndex(({ calls }) => calls.length > 0) + 1;
  if (before === 0 || link.turn - before > TURNS_BACK || !fromPrompt(place)) return [link];
  // What follows a complaint is mostly the repair, unless the inbox has something against that too.
  const isAlsoWrong = turn.rejections.length > 0 || fromFailedCheck(place) !== undefined;
  return [{ ...link, turn: before }, ...(isAlsoWrong ? [link] : [])];
}
