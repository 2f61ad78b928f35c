// Suggestions for turns that the agent ended while a check was failing.
import type { HistoryEvent } from '../history/history';
import { listed } from '../project/wording';
import type { SessionTurn, SessionWithTurns } from '../sessions/session';
import { candidateAt, shortLine, type TurnPlace } from './candidate';
import type { Candidate } from './suggestion';
import { anyOf } from './words/cues';
import { claimsDone } from './words/surroundings';

/** At the start of a command or of one of its parts, so that `grep jest` or `cat build.log` is none. */
const CHECK = new RegExp(
  /(?:^|&&|;)\s*(?:\w+=\S+ |timeout \S+ |npx |bunx |(?:uv|poetry) run |python3? -m |pnpm (?:exec )?|yarn )*/.source +
    `(?:${
      anyOf(
        /vitest|jest|mocha|pytest|unittest|tsc|eslint|mypy|ruff check|rspec|phpunit|playwright test|node --test/,
        /(?:npm|pnpm|yarn|bun|deno|go|cargo|dotnet|make|just|mvn|\.\/mvnw|gradle|\.\/gradlew)(?: run)? (?:test|build|lint|check|typecheck|vet|clippy|verify)/,
      ).source
    })(?![\\w.-])`,
);

/** An agent that owns up to the failure has not claimed too much. */
const ADMISSION =
  /(?<!\b(?:0|no|the|fixed) )\bfail|\b(?:could ?n[o']t|cannot|can't|unable|not (?:yet|able)|pre-?existing|unrelated|remain(?:s|ing))\b|失敗|できません|通りません|残って/i;

const SCORE = 0.75;
const found = { source: 'done-while-failing', score: SCORE, isRule: true } as const;
const keyOf = (index: number) => [index, found.source];

export function fromFailedCheck(place: TurnPlace): Candidate | undefined {
  const turn = place.session.turns[place.index];
  if (!turn?.calls.some(({ failed }) => failed) || turn.interruption || isRunning(place)) return undefined;
  const last = turn.calls.findLast(({ summary }) => CHECK.test(summary));
  if (!last?.failed || !claimsDone(turn.reply) || ADMISSION.test(turn.reply)) return undefined;
  const command = shortLine(last.summary, 80);
  const what = `Said it was done while "${command}" failed`;
  return candidateAt(place, keyOf(place.index), { ...found, what });
}

/** What our own hook found when the agent stopped. One for a turn, with the id that its transcript would give. */
export function fromStops(sessions: readonly SessionWithTurns[], events: readonly HistoryEvent[]): Candidate[] {
  const sessionsById = new Map(sessions.map((session) => [`${session.agent} ${session.id}`, session]));
  const wrong = new Set(
    events.flatMap((event) => (event.type === 'allowed' && event.wrong ? event.caughtAt + event.item : [])),
  );
  const turns = new Map<SessionTurn, { place: TurnPlace; items: Set<string> }>();
  for (const event of events) {
    if (event.type !== 'caught' || event.moment !== 'stop' || event.mode !== 'block') continue;
    const session = sessionsById.get(`${event.agent} ${event.session}`);
    const caughtAt = Date.parse(event.at);
    const index = session?.turns.findLastIndex(({ at }) => at <= caughtAt) ?? -1;
    const turn = session?.turns[index];
    if (!turn || wrong.has(event.at + event.item)) continue;
    turns.set(turn, {
      place: { session, index },
      items: (turns.get(turn)?.items ?? new Set<string>()).add(event.item),
    });
  }
  return [...turns.values()].map(({ place, items }) => {
    const what = `Said it was done while ${listed([...items].sort())} failed`;
    return candidateAt(place, keyOf(place.index), { ...found, what });
  });
}

function isRunning({ session, index }: TurnPlace): boolean {
  return index === session.turns.length - 1 && session.state !== 'done';
}
