// What a proposal's guards would have done in this repository's past.
import type { Guards } from '../guards/rulings';
import { tryOn } from '../guards/try-on';
import { dayOf } from '../project/dates';
import { askGit } from '../project/git';
import { groupBy } from '../project/group-by';
import { catchesBehind } from '../replay/past-calls';
import { type GuardReplay, type PastCatch, replay, type ReplayOptions } from '../replay/replay';
import { summaryOf } from './proof-summary';
import type { Proposal } from './proposal';
import type { Situation } from './situation';

interface Tally {
  readonly caught: number;
  readonly of: number;
}

export interface Counts {
  /** `unseen` are in no session on this machine. */
  readonly logged: Tally & { readonly unseen: number };
  /** Other than the logged cases. `unseen` could not be judged. */
  readonly calls: Tally & { readonly unseen: number };
  readonly commits: Tally;
  /** Of the caught calls, those from before the written rule's line was last committed. */
  readonly earlier?: number;
  /** What the guard answers to the mistake acted out. Null where it lets it pass, and absent where none is known. */
  readonly answer?: string | null;
}

export interface Proof extends Counts {
  /** Null where nothing can be tried beforehand. */
  readonly catchesItsMiss: boolean | null;
  readonly summary: string;
  /** The logged cases, then the rest, latest first. */
  readonly catches: readonly (PastCatch & { readonly isLogged: boolean })[];
}

export type Proven = Proposal & { readonly proof: Proof };

export type MaybeProven = Proposal & { readonly proof?: Proof };

/** One pass over the past serves them all. */
export async function prove(
  situation: Situation,
  proposals: readonly Proposal[],
  options?: ReplayOptions,
): Promise<Proven[]> {
  const all = proposals.flatMap(({ guards }) => guards);
  const replays = await replayed(situation, all, options);
  const proven: Proven[] = [];
  for (const proposal of proposals)
    proven.push({ ...proposal, proof: await proofOf(situation, proposal, replays.splice(0, proposal.guards.length)) });
  return proven;
}

export async function proveOne(situation: Situation, proposal: Proposal, options?: ReplayOptions): Promise<Proven> {
  return {
    ...proposal,
    proof: await proofOf(situation, proposal, await replayed(situation, proposal.guards, options)),
  };
}

async function replayed(
  { project, index }: Situation,
  guards: Guards,
  options?: ReplayOptions,
): Promise<GuardReplay[]> {
  return guards.length > 0 ? replay(project, index, guards, options) : [];
}

async function proofOf(situation: Situation, proposal: Proposal, replays: readonly GuardReplay[]): Promise<Proof> {
  const most = (count: 'calls' | 'commits' | 'unseen') => Math.max(0, ...replays.map((each) => each[count]));
  const keyOf = ({ at, link, commit, summary }: PastCatch) => JSON.stringify([at, link, commit, summary]);
  const all = [...new Map(replays.flatMap(({ catches }) => catches).map((each) => [keyOf(each), each])).values()];
  const { cases, passed } = replays.length > 0 ? loggedCases(situation, proposal, all) : { cases: [], passed: 0 };
  const logged = new Set(cases.flat());
  const others = all.filter((each) => !logged.has(each));
  const times = proposal.miss?.times ?? 0;
  const caught = Math.min(cases.length, times);
  const counts: Counts = {
    logged: { caught, of: times, unseen: Math.max(times - caught - passed, 0) },
    calls: {
      caught: others.filter(({ link }) => link).length,
      of: most('calls') - logged.size,
      unseen: most('unseen'),
    },
    commits: { caught: others.filter(({ commit }) => commit).length, of: most('commits') },
    earlier: await countEarlier(situation, proposal, others),
    answer: await actedOut(situation, proposal),
  };
  const onSample = counts.answer === undefined ? null : counts.answer !== null;
  return {
    ...counts,
    catchesItsMiss: caught > 0 ? true : passed > 0 ? false : onSample,
    summary: summaryOf(proposal, counts),
    catches: [...logged, ...others].map((each) => ({ ...each, isLogged: logged.has(each) })),
  };
}

/** A linked occurrence is known by its turn. One with only a day takes one turn of that day in which there is a catch. */
function loggedCases({ index }: Situation, { miss, turns = [] }: Proposal, catches: readonly PastCatch[]) {
  const linked = turns.map(({ url }) => catchesBehind(index, url, catches));
  const cases = linked.filter((found) => found.length > 0);
  const days = [...(miss?.seen ?? [])];
  for (const { day } of miss?.links ?? []) if (days.includes(day)) days.splice(days.indexOf(day), 1);
  const taken = new Set(cases.flat());
  const free = catches.filter((each) => each.link && !taken.has(each));
  const byTurn = groupBy(days.length > 0 ? free : [], ({ link }) => JSON.stringify(link));
  const byDay = groupBy([...byTurn.values()], (own) => [...new Set(own.map(({ at }) => dayOf(new Date(at))))]);
  for (const day of days) {
    const turn = byDay.get(day)?.find((own) => !cases.includes(own));
    if (turn) cases.push(turn);
  }
  return { cases, passed: linked.filter((found) => found.length === 0).length };
}

async function countEarlier(
  { project }: Situation,
  { enforces }: Proposal,
  catches: readonly PastCatch[],
): Promise<number | undefined> {
  const calls = catches.filter(({ link }) => link);
  if (!enforces || calls.length === 0) return undefined;
  const blame = await askGit(project, ['blame', '--porcelain', `-L${enforces.line},+1`, '--', enforces.item.path]);
  const seconds = /^(?!0{40})[^]*?^author-time (\d+)/my.exec(blame ?? '')?.[1];
  return seconds ? calls.filter(({ at }) => Date.parse(at) < Number(seconds) * 1000).length : undefined;
}

async function actedOut({ project }: Situation, { draft, guards }: Proposal): Promise<string | null | undefined> {
  const samples = (draft?.guards ?? []).flatMap(({ sample }) => ((sample?.script ?? sample?.files) ? [sample] : []));
  for (const sample of samples) {
    for (const [, guard] of guards) {
      const ruling = await tryOn(project, guard, sample);
      if (ruling) return ruling.message;
    }
  }
  return samples.length > 0 ? null : undefined;
}
