import { type Miss, wordsKey } from '../misses/entries';
import type { Candidate, SuggestionGroup } from './suggestion';
import { topicOf } from './topic';
import { TopicIndex } from './topic-index';

/** Candidates for one miss, and its row where it has one. */
export interface Cluster {
  readonly members: Candidate[];
  row?: Miss;
}

/** `rowOf` gives the row that took a candidate, which its like then join, however the row is worded. */
export function cluster(
  candidates: readonly Candidate[],
  misses: readonly Miss[],
  rowOf: (candidate: Candidate) => Miss | undefined,
): Cluster[] {
  const clusters = new Map<Miss | Candidate, Cluster>();
  const [rows, open] = [new TopicIndex<Miss>(), new TopicIndex<Candidate>()];
  const rowsByWords = new Map(misses.map((miss) => [wordsKey(miss.what), miss]));
  for (const miss of misses) rows.add(topicOf(miss.what), miss);
  for (const candidate of candidates) {
    const row = rowOf(candidate);
    if (row) rows.add(candidate.topic, row);
  }

  for (const candidate of candidates) {
    const likeRow = () => rowsByWords.get(wordsKey(candidate.what)) ?? rows.closest(candidate.topic);
    const row = misses.length > 0 ? (rowOf(candidate) ?? likeRow()) : undefined;
    const first = row ?? open.closest(candidate.topic) ?? candidate;
    if (first === candidate) open.add(candidate.topic, candidate);
    const joined = clusters.get(first) ?? { members: [], row };
    joined.members.push(candidate);
    clusters.set(first, joined);
  }
  return [...clusters.values()];
}

/** A repeat or a rule ranks above the surest one-off bug report. */
export function toGroups({ members, row }: Cluster): SuggestionGroup[] {
  const [first] = members;
  if (!first) return [];
  // Not the id of any one suggestion, so that a command can name either.
  const id = `g${first.id}`;
  const best = members.reduce((a, b) => (b.score > a.score ? b : a));
  const times = members.length + (row?.times ?? 0) + Number(members.some(({ source }) => source === 'repeat'));
  const score = 0.3 * best.score + 0.2 * Number(members.some(({ isRule }) => isRule)) + 0.5 * (1 - 1 / times);
  const suggestions = members.map((member) => ({ ...member, topic: undefined, formerId: undefined, group: id }));
  return [{ id, what: row?.what ?? best.what, suggestions, score, miss: row?.id }];
}
