import type { Effects } from '../effects/effects';
import type { Guard } from '../guards/schema';
import { type Parts, sessionOf } from '../sessions/read-sessions';
import { type RecordedCall, recordedCalls, type RecordedTurn } from '../sessions/recorded-calls';
import { combined, judgePast, type Verdict } from './judge-past';
import type { Past } from './past';
import { PastSession, tookPlace } from './past-session';
import type { SessionResult } from './results';
import { summaryOf } from './summaries';

interface Done {
  readonly call: RecordedCall;
  readonly effects: Effects;
}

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
  const { turns, lost } = await recordedCalls(past.index, parts, past.signal);
  const settled = Math.max(turns.length - 1, 0);
  const common = { stamp: stampOf(parts), calls: callsIn(turns) + lost, lost, settled, mark: markOf(turns, settled) };
  const runs = guards.map(({ guard, earlier }) => {
    const from = markOf(turns, earlier?.settled ?? 0) === earlier?.mark ? earlier.settled : 0;
    const catches = earlier?.catches.filter(({ turn }) => turn <= from) ?? [];
    return { guard, from, result: { ...common, catches, unseen: earlier?.unseen.slice(0, from) ?? [] } };
  });

  const session = new PastSession(past, await past.worktrees(), root);
  let done: Done[] = [];
  for (const [index, { calls, isInterrupted }] of turns.entries()) {
    const due = runs.filter(({ from }) => from <= index);
    const record = (result: SessionResult, call: RecordedCall, findings: Verdict) => {
      if (findings === 'unseen') result.unseen[index] = (result.unseen[index] ?? 0) + 1;
      else if (findings.length > 0) {
        const summary = summaryOf(call, root);
        result.catches.push({
          turn: index + 1,
          at: call.at,
          summary,
          findings: [...findings],
          tookPlace: tookPlace(call),
        });
      }
    };
    for (const { result } of due) result.unseen[index] = 0;
    for (const call of calls) {
      await past.pause();
      const effects = await session.effectsOf(call);
      for (const { guard, result } of due) {
        if (!effects) record(result, call, 'unseen');
        else if (concerns(guard, effects)) record(result, call, await judgeCall(past, guard, effects, done));
      }
      if (effects?.changes.length && tookPlace(call)) done.push({ call, effects });
    }
    // As at the stop gate, a turn that the person cut short is judged with the next.
    if (isInterrupted || (index === settled && sessionOf(parts).state !== 'done')) continue;
    for (const { guard, result } of due.filter(({ guard }) => guard.kind === 'together')) {
      const [call, verdict] = await judgeTurn(past, guard, done);
      if (call) record(result, call, verdict);
    }
    done = [];
  }
  return runs.map(({ result }) => result);
}

function concerns({ kind }: Guard, { commands, changes }: Effects): boolean {
  return kind === 'command' ? commands.length > 0 : kind !== 'together' && changes.length > 0;
}

/** As before a tool runs, a finding must also hold with the turn's earlier changes counted in. */
async function judgeCall(past: Past, guard: Guard, effects: Effects, done: readonly Done[]): Promise<Verdict> {
  const alone = await judgePast(past, guard, () => effects);
  if (alone === 'unseen' || alone.length === 0 || done.length === 0 || guard.kind === 'command') return alone;
  const inTurn = await judgePast(past, guard, () =>
    combined([...done.map((each) => each.effects), effects], effects, false),
  );
  const isFragmentary = (path?: string) =>
    effects.changes.some((change) => change.path === path && change.after() === undefined);
  return inTurn === 'unseen'
    ? alone
    : alone.filter(
        ({ path }) => inTurn.some((each) => each.path === path) || (guard.kind === 'content' && isFragmentary(path)),
      );
}

/** The verdict on a whole turn, and the call that made the change at fault. */
async function judgeTurn(
  past: Past,
  guard: Guard,
  done: readonly Done[],
): Promise<[RecordedCall | undefined, Verdict]> {
  const [all, last] = [done.map(({ effects }) => effects), done.at(-1)];
  if (!last) return [undefined, []];
  const verdict = await judgePast(past, guard, () => combined(all, last.effects, true));
  const file = verdict === 'unseen' ? undefined : verdict[0]?.path;
  return [(done.find(({ effects }) => effects.changes.some(({ path }) => path === file)) ?? last).call, verdict];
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
