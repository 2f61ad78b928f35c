import type { Guard } from '../guards/schema';
import { type Parts, sessionOf } from '../sessions/read-sessions';
import { recordedCalls, type RecordedTurn } from '../sessions/recorded-calls';
import { type Done, judgeTurns, type SeenTurn } from './judge-turns';
import type { Past } from './past';
import { PastSession, tookPlace } from './past-session';
import type { SessionResult } from './results';
import { summaryOf } from './summaries';

/** Changes whenever a replay of the session could. */
export function stampOf(parts: Parts): string {
  return [sessionOf(parts).state, ...parts.map(({ stamp }) => stamp)].join();
}

/** One result for each guard. The turns that its `earlier` result has settled are not judged again. */
export async function replaySession(
  past: Past,
  parts: Parts,
  guards: readonly { guard: Guard; earlier?: SessionResult }[],
): Promise<SessionResult[]> {
  const { root } = parts[0];
  const mindsFiles = guards.some(({ guard }) => guard.kind !== 'command');
  const { turns, lost } = await recordedCalls(past.index, parts, past.signal, mindsFiles);
  const settled = Math.max(turns.length - 1, 0);
  const common = { stamp: stampOf(parts), calls: callsIn(turns) + lost, lost, settled, mark: markOf(turns, settled) };
  const seen = await seenTurns(past, parts, turns, mindsFiles);

  const results: SessionResult[] = [];
  for (const { guard, earlier } of guards) {
    const from = markOf(turns, earlier?.settled ?? 0) === earlier?.mark ? earlier.settled : 0;
    const catches = earlier?.catches.filter(({ turn }) => turn <= from) ?? [];
    const unseen = seen.map(({ unreadable }, index) => (index < from ? (earlier?.unseen[index] ?? 0) : unreadable));
    for (const { index, call, verdict } of await judgeTurns(past, guard, seen, from)) {
      if (verdict === 'unseen') unseen[index] = (unseen[index] ?? 0) + 1;
      else
        catches.push({
          turn: index + 1,
          at: call.at,
          summary: summaryOf(call, root),
          findings: [...verdict],
          tookPlace: tookPlace(call),
        });
    }
    results.push({ ...common, catches, unseen });
  }
  return results;
}

/** Each call with its effects. */
export async function seenTurns(
  past: Past,
  parts: Parts,
  turns: readonly RecordedTurn[],
  mindsFiles: boolean,
): Promise<SeenTurn[]> {
  const session = new PastSession(past, await past.worktrees(), parts[0].root, mindsFiles);
  const seen: SeenTurn[] = [];
  for (const [index, { calls, isInterrupted }] of turns.entries()) {
    const made: Done[] = [];
    for (const call of calls) {
      await past.pause();
      const effects = await session.effectsOf(call);
      if (effects) made.push({ call, effects });
    }
    // As at the stop gate, a turn that the person cut short is judged with the next.
    const isOpen = isInterrupted === true || (index === turns.length - 1 && sessionOf(parts).state !== 'done');
    seen.push({ made, unreadable: calls.length - made.length, isOpen });
  }
  return seen;
}

function callsIn(turns: readonly RecordedTurn[]): number {
  return turns.reduce((sum, { calls }) => sum + calls.length, 0);
}

/** Tells a transcript that has grown from one that was written anew. */
function markOf(turns: readonly RecordedTurn[], count: number): string {
  const first = turns.slice(0, count);
  const length = first.flatMap(({ calls }) => calls).reduce((sum, { summary }) => sum + summary.length, 0);
  return [first.length, callsIn(first), length, first.at(-1)?.at].join();
}
