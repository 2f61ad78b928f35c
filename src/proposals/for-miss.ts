import { type Miss, wordsKey } from '../misses/entries';
import { sha256 } from '../project/sha256';
import { assemble } from './assemble';
import { draftPlainly } from './drafting/plain-draft';
import { linkedTurns } from './linked-turns';
import type { Proposal } from './proposal';
import { revisionOf } from './revisions';
import type { Situation } from './situation';
import { mechanismsOf } from './standing';

/** Undefined where the miss already has all that Misslog would propose. `answer` is tried in place of the stored one. */
export async function proposeForMiss(situation: Situation, miss: Miss, answer?: string): Promise<Proposal | undefined> {
  const standing = mechanismsOf(situation, miss);
  // An approval starts a new subject, so that a later proposal is drafted afresh.
  const subject = sha256(JSON.stringify([wordsKey(miss.what), miss.mechanisms])).slice(0, 16);
  const turns = await linkedTurns(situation, miss);
  const draft = (given?: string) => draftPlainly(situation, miss, turns, given);
  // An answer that no longer fits the project opens its question again.
  const stored = answer === undefined ? revisionOf(situation.events, subject).answer : undefined;
  const plain = await (stored === undefined ? draft(answer) : draft(stored).catch(() => draft()));
  const proposal = await assemble(
    situation,
    { name: String(miss.id), words: miss.what, subject, times: miss.times, miss, turns },
    plain,
  );
  const isNothingNew = proposal.change === 'link' && proposal.items.every((item) => standing.includes(item));
  return isNothingNew ? undefined : proposal;
}
