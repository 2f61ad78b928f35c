import type { SessionTurn, SessionWithTurns, TurnLink } from './session';

/** Across sessions, the latest first. */
export function latestTurns(
  sessions: readonly SessionWithTurns[],
  count: number,
): (SessionTurn & { link: TurnLink })[] {
  return sessions
    .slice(0, count)
    .flatMap(({ agent, id, turns }) =>
      turns.map((turn, index) => ({ ...turn, link: { agent, session: id, turn: index + 1 } })).slice(-count),
    )
    .sort((a, b) => b.at - a.at || b.link.turn - a.link.turn)
    .slice(0, count);
}
