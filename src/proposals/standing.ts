// What has been decided and done about a miss so far.
import { occurrencesSince } from '../harness/track-record';
import { type Miss, wordsKey } from '../misses/entries';
import { groupBy } from '../project/group-by';
import { rememberedFor } from '../project/remembered';
import type { Topic } from './proposal';
import type { Situation } from './situation';

type Decided = Pick<Situation, 'config' | 'events'>;

const decisions = rememberedFor(({ events }: Decided) => ({
  approvals: groupBy(
    events.filter((event) => event.type === 'approved'),
    ({ item }) => [item],
  ),
  rejections: new Map(
    events.flatMap((event) => (event.type === 'rejected' ? [[wordsKey(event.what), event.times]] : [])),
  ),
}));

/** Those that happened again or were costly, and are neither met by a mechanism nor rejected at their present count. */
export function ripeMisses(situation: Decided, misses: readonly Miss[]): Miss[] {
  return misses
    .filter((miss) => (miss.times > 1 || miss.costly) && miss.times > rejectedAt(situation, miss.what))
    .filter((miss) => mechanismsOf(situation, miss).length === 0 || isMissedSince(situation, miss))
    .sort((a, b) => Number(b.costly) - Number(a.costly) || b.times - a.times || b.id - a.id);
}

/** How much evidence there was when it was last rejected. Below zero where it never was. */
export function rejectedAt(situation: Decided, words: string): number {
  return decisions(situation).rejections.get(wordsKey(words)) ?? -1;
}

/** Whether it was rejected, and no more speaks for it now than did then. */
export function isRejected(situation: Decided, { words, times = 0 }: Pick<Topic, 'words' | 'times'>): boolean {
  return times <= rejectedAt(situation, words);
}

/** Those that still stand. A guard that was approved here and has since left the config does not. */
export function mechanismsOf(situation: Decided, miss: Miss): string[] {
  const { readable, guards, checks, broken } = situation.config;
  const isInConfig = (item: string) =>
    !readable || guards.has(item) || checks.has(item) || Object.values(broken).flat().includes(item);
  return miss.mechanisms
    .map(({ item }) => item)
    .filter((item) => /[./]/.test(item) || isInConfig(item) || !decisions(situation).approvals.has(item));
}

/** Whether it happened again after its latest mechanism, which takes a date on the row. */
export function isMissedSince(situation: Decided, miss: Miss): boolean {
  const { approvals } = decisions(situation);
  const dated = miss.mechanisms.flatMap(({ item, date }) => (date ? [{ item, date }] : []));
  return (
    dated.length > 0 &&
    dated.every(({ item, date }) => occurrencesSince(miss, date, approvals.get(item) ?? []).length > 0)
  );
}
