// All that a guard has caught or would have: the real calls where a session holds them, or else the history's words.
import type { Effects } from '../../effects/effects';
import { spell } from '../../guards/command-guard';
import { branchesOf } from '../../guards/on-branches';
import type { Guard } from '../../guards/schema';
import type { HistoryEvent } from '../../history/history';
import { groupBy } from '../../project/group-by';
import { orNothing } from '../../project/or-nothing';
import { sha256 } from '../../project/sha256';
import { oneLine } from '../../project/wording';
import { combined, judgePast, type PastFinding } from '../../replay/judge-past';
import { type Done, judgeTurns } from '../../replay/judge-turns';
import type { Past } from '../../replay/past';
import { tookPlace } from '../../replay/past-session';
import { replay } from '../../replay/replay';
import { seenTurns } from '../../replay/replay-session';
import { summaryOf } from '../../replay/summaries';
import { type Parts, partsBySession } from '../../sessions/read-sessions';
import { recordedCalls } from '../../sessions/recorded-calls';
import type { Case } from './case';
import { caseFromWords, commandIn, type Noted } from './case-from-words';

/** A transcript's clock and the hook's may differ by this much. */
const SLACK_MS = 2000;

type Made = Done & { readonly turn: number };

const sessionKey = ({ agent, session }: { agent?: string; session?: string } = {}) => `${agent} ${session}`;

export async function pastCases(
  past: Past,
  id: string,
  guard: Guard,
  events: readonly HistoryEvent[],
): Promise<Case[]> {
  const noted = groupBy(notedCatches(id, events), sessionKey);
  const [replayed] = await replay(past.project, past.index, [[id, guard]], { signal: past.signal });
  const catching = new Set(replayed?.catches.map(({ link }) => sessionKey(link)));
  const cases: Case[] = [];
  const untraced: Noted[] = [];
  for (const parts of partsBySession(past.index)) {
    const key = sessionKey({ agent: parts[0].agent, session: parts[0].id });
    if (!catching.has(key) && !noted.has(key)) continue;
    cases.push(...(await casesOfSession(past, parts, guard, noted.get(key) ?? [], untraced)));
    noted.delete(key);
  }
  // The same words give the same case, of which the latest stands for all.
  const distinct = new Map(
    [...untraced, ...[...noted.values()].flat()].map((each) => [
      [each.detail, each.override, each.override && sessionKey(each)].join(),
      each,
    ]),
  );
  for (const each of distinct.values()) {
    await past.pause();
    const found = await caseFromWords(past.project, guard, each);
    if (found) cases.push(found);
  }
  return cases.sort((a, b) => a.at.localeCompare(b.at));
}

/** With what a person made of each. An agent that is refused may try the same again before they step in. */
function notedCatches(id: string, events: readonly HistoryEvent[]): Noted[] {
  const catches = new Map<string, Noted>();
  for (const event of events) {
    if (event.type === 'caught' && event.item === id) catches.set(event.at + sessionKey(event), event);
    if (event.type !== 'allowed' || event.item !== id) continue;
    const key = event.caughtAt + sessionKey(event);
    const caught: Noted = catches.get(key) ?? { ...event, at: event.caughtAt };
    catches.set(key, { ...caught, override: event.wrong ? 'wrong' : (caught.override ?? 'allowed') });
  }
  return [...catches.values()];
}

async function casesOfSession(past: Past, parts: Parts, guard: Guard, noted: readonly Noted[], untraced: Noted[]) {
  const [{ agent, id: session, root }, mindsFiles] = [parts[0], guard.kind !== 'command'];
  const { turns } = await recordedCalls(past.index, parts, past.signal, mindsFiles);
  const seen = await seenTurns(past, parts, turns, mindsFiles);
  const made = seen.flatMap((turn, index) => turn.made.map((each): Made => ({ ...each, turn: index + 1 })));
  // What is judged at a turn's end is known by the turn.
  const keyOf = ({ call, turn }: Made) => (guard.kind === 'together' ? turn : call);
  const cases = new Map<unknown, Case>();
  const add = async (each: Made, known?: readonly PastFinding[]) => {
    const inTurn = () =>
      (seen[each.turn - 1]?.made ?? []).flatMap(({ call, effects }) => (tookPlace(call) ? effects : []));
    const effects =
      guard.kind === 'together'
        ? await past.objects.settled(() => combined(inTurn(), each.effects, true))
        : each.effects;
    const findings = known ?? (await judgePast(past, guard, () => effects));
    if (findings === 'unseen' || findings.length === 0) return findings;
    cases.set(keyOf(each), {
      at: new Date(each.call.at).toISOString(),
      link: { agent, session, turn: each.turn },
      text: summaryOf(each.call, root),
      findings,
      effects,
      likeness: await past.objects.settled(() => likenessOf(guard, effects, findings)),
      async isCaughtBy(other) {
        const verdict = await judgePast(past, other, () => effects);
        return verdict === 'unseen' ? undefined : verdict.length > 0;
      },
    });
    return findings;
  };

  const byCall = new Map(made.map((each) => [each.call, each]));
  for (const { call, verdict } of await judgeTurns(past, guard, seen, 0)) {
    const each = byCall.get(call);
    if (each && verdict !== 'unseen') await add(each, verdict);
  }
  // By what a call does and not by the guard's verdict, so that one which it now lets pass is found too.
  const bySubject = groupBy(made, ({ effects }) =>
    mindsFiles ? effects.changes.map(({ path }) => path) : effects.commands.map((each) => oneLine(spell(each), 200)),
  );
  for (const event of noted) {
    const each = nearest(event, bySubject.get((mindsFiles ? event.path : commandIn(event.detail)) ?? '') ?? []);
    if (!each || (!cases.has(keyOf(each)) && (await add(each)) === 'unseen')) untraced.push(event);
    const found = each && cases.get(keyOf(each));
    if (found && event.override && found.override !== 'wrong') found.override = event.override;
  }
  return [...cases.values()];
}

/** A catch comes after its call, so a later call is taken only where there is no other. */
function nearest({ at }: Noted, calls: readonly Made[]): Made | undefined {
  const earlier = calls.filter(({ call }) => call.at <= Date.parse(at) + SLACK_MS);
  const distance = ({ call }: Made) => Math.abs(call.at - Date.parse(at)) - (call.outcome === 'refused' ? SLACK_MS : 0);
  return (earlier.length > 0 ? earlier : calls).toSorted((a, b) => distance(a) - distance(b))[0];
}

function likenessOf(guard: Guard, effects: Effects, findings: readonly PastFinding[]): string {
  const targets = () => branchesOf(effects).filter((_names, index) => effects.commands[index]?.program === 'git');
  const written = effects.changes
    .filter((change) => guard.kind === 'together' || findings.some(({ path }) => path === change.path))
    .map(({ path, after, fragments }) => [path, (fragments ?? [{ after }]).map((each) => orNothing(each.after))]);
  return sha256(JSON.stringify([findings, guard.kind === 'command' ? [...new Set(targets().flat())] : written]));
}
