// Whether a miss belongs to the kind of work that a skill is for.
import { topicOf } from '../inbox/topic';
import type { Miss } from '../misses/entries';

/** The closeness from which a miss belongs to a subject. */
export const RELATED = 1;

/** Any task may be asked for in these words. */
const GENERAL = topicOf(
  `add new create update change write run remove delete set file code project repo repository task skill user asks
  involves step following`,
);

export interface Subject {
  readonly named: ReadonlySet<string>;
  readonly described: ReadonlySet<string>;
}

export function subjectOf(name: string, description: string): Subject {
  return { named: tellingTerms(name), described: tellingTerms(description) };
}

/** What was asked for says more about the kind of work than what then went wrong. */
export function closeness(subject: Subject, { request, what }: Miss): number {
  return closenessOf(subject, tellingTerms(request), tellingTerms(what));
}

export function closenessOf(
  { named, described }: Subject,
  asked: ReadonlySet<string>,
  told = new Set<string>(),
): number {
  const inName = [...named].filter((term) => asked.has(term) || told.has(term));
  const shareOfName = inName.length / Math.max(named.size, 1);
  const shared = [...asked].filter((term) => named.has(term) || described.has(term));
  const shareOfRequest = shared.length / Math.max(asked.size, 1);
  const all = new Set([...shared, ...[...told].filter((term) => named.has(term) || described.has(term))]);
  // One word in common is chance, unless it is the whole of both the name and the request.
  if (all.size < 2 && shareOfName + shareOfRequest < 1.5) return all.size / 10;
  return shareOfName + shareOfRequest + all.size / 10;
}

export function tellingTerms(text: string): Set<string> {
  return new Set([...topicOf(text)].filter((term) => !GENERAL.has(term) && !/^\d+$/.test(term)));
}
