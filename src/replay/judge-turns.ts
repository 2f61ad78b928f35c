import type { Effects } from '../effects/effects';
import type { Guard } from '../guards/schema';
import { groupBy } from '../project/group-by';
import type { RecordedCall } from '../sessions/recorded-calls';
import { combined, judgePast, type Verdict } from './judge-past';
import type { Past } from './past';
import { tookPlace } from './past-session';
import { suspectsAmong } from './sift';

export interface Done {
  readonly call: RecordedCall;
  readonly effects: Effects;
}

export interface SeenTurn {
  readonly made: readonly Done[];
  /** How many more calls it had, which could not be made out. */
  readonly unreadable: number;
  /** Its work goes on in the next turn, or has not ended yet. */
  readonly isOpen: boolean;
}

interface Judged {
  /** Of the turn, from 0. */
  readonly index: number;
  readonly call: RecordedCall;
  readonly verdict: Verdict;
}

/** The calls that the guard catches or cannot judge, in the turns from an index on. */
export async function judgeTurns(
  past: Past,
  guard: Guard,
  turns: readonly SeenTurn[],
  from: number,
): Promise<Judged[]> {
  const needsTurn = guard.kind === 'together';
  const due = needsTurn ? [] : turns.slice(from).flatMap(({ made }) => made.map(({ effects }) => effects));
  const suspects = await suspectsAmong(past, guard, due);
  if (needsTurn) await loadRewritten(past, turns.slice(from));
  const judged: Judged[] = [];
  let done: Done[] = [];
  for (const [index, { made, isOpen }] of turns.entries()) {
    for (const each of made) {
      const { call, effects } = each;
      if (suspects.has(effects)) judged.push({ index, call, verdict: await judgeCall(past, guard, effects, done) });
      if (effects.changes.length > 0 && tookPlace(call)) done.push(each);
    }
    if (isOpen) continue;
    const [call, verdict] = needsTurn && index >= from ? await judgeTurn(past, guard, done) : [];
    if (call && verdict) judged.push({ index, call, verdict });
    done = [];
  }
  return judged.filter(({ verdict }) => verdict === 'unseen' || verdict.length > 0);
}

/** A turn that changes a file twice may have undone the change. One request to git gets all the texts that tell. */
async function loadRewritten(past: Past, turns: readonly SeenTurn[]): Promise<void> {
  const firsts = turns
    .flatMap(({ made }) => [
      ...groupBy(
        made.flatMap(({ effects }) => effects.changes),
        ({ path }) => path,
      ).values(),
    ])
    .flatMap((changes) => (changes.length > 1 ? changes.slice(0, 1) : []));
  await past.load(firsts.map(({ before }) => before));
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
