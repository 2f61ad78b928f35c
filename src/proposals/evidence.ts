// A proposal's case in words, for both surfaces.
import { dayOf } from '../project/dates';
import { counted, listed, oneLine } from '../project/wording';
import { placeOf } from '../rules/written-rules';
import type { Proof, Proven } from './proof';
import type { Evidence, Proposal } from './proposal';
import { describeLoad } from './take-away';

export function causeOf({ miss, enforces, memory, words, draft, items }: Proposal): string {
  if (!draft) return `For ${listed(items)}`;
  if (miss)
    return `For #${miss.id} (${counted(miss.times, 'time')}${miss.costly ? ', costly' : ''}): ${oneLine(words)}`;
  if (memory !== undefined) return `From the memory "${oneLine(memory)}"`;
  return enforces ? `For ${placeOf(enforces)}: ${oneLine(enforces.text)}` : `For your rule: ${words}`;
}

/** A sentence or two on each line: those that end in the proof, which its catches follow, and the rest. */
export function evidenceOf(proposal: Proven): [lead: string[], rest: string[]] {
  const { draft, proof, notes, loaded, enforces } = proposal;
  const load = loaded && (draft?.rule !== undefined || loaded.after !== loaded.before) ? [describeLoad(loaded)] : [];
  const rest = [...notes, ...load];
  if (!draft) return [[causeOf(proposal), proposal.reason], rest];
  const about = [causeOf(proposal), `Route: ${draft.route}. ${draft.reason}`];
  return enforces ? [[proof.summary], [...about, ...rest]] : [[...about, proof.summary], rest];
}

/** What is listed under the lead: an amendment's evidence, or what a draft's guards would have caught. */
export function sightingsOf({ evidence, proof }: Proven): readonly Evidence[] {
  return evidence ?? proof.catches.map(fromCatch);
}

export function describeEvidence({ at, text, path, line }: Evidence): string {
  const day = at?.includes('T') ? dayOf(new Date(at)) : at;
  return [day, path && (line ? `${path}:${line}` : path), text].filter(Boolean).join('  ');
}

function fromCatch({ at, isLogged, link, commit, summary }: Proof['catches'][number]): Evidence {
  return { at, link, commit, text: `${isLogged ? 'logged' : commit ? 'commit' : 'call  '}  ${oneLine(summary, 120)}` };
}
