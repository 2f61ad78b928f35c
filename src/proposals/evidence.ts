// A proposal's case in words, for both surfaces.
import { dayOf } from '../project/dates';
import { counted, oneLine } from '../project/wording';
import { placeOf } from '../rules/written-rules';
import type { Proof, Proven } from './proof';
import type { Proposal } from './proposal';
import { describeLoad } from './take-away';

export function causeOf({ miss, enforces, memory, words }: Proposal): string {
  if (miss)
    return `For #${miss.id} (${counted(miss.times, 'time')}${miss.costly ? ', costly' : ''}): ${oneLine(words)}`;
  if (memory !== undefined) return `From the memory "${oneLine(memory)}"`;
  return enforces ? `For ${placeOf(enforces)}: ${oneLine(enforces.text)}` : `For your rule: ${words}`;
}

/** A sentence or two on each line: those that end in the proof, which its catches follow, and the rest. */
export function evidenceOf(proposal: Proven): [lead: string[], rest: string[]] {
  const { draft, proof, notes, loaded, enforces } = proposal;
  const about = [causeOf(proposal), `Route: ${draft.route}. ${draft.reason}`];
  const rest = [
    ...notes,
    ...(draft.rule !== undefined || loaded.after !== loaded.before ? [describeLoad(loaded)] : []),
  ];
  return enforces ? [[proof.summary], [...about, ...rest]] : [[...about, proof.summary], rest];
}

export function describeCatch({ at, isLogged, commit, summary }: Proof['catches'][number]): string {
  return `${dayOf(new Date(at))}  ${isLogged ? 'logged' : commit ? 'commit' : 'call  '}  ${oneLine(summary, 120)}`;
}
