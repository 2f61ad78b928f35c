// Mechanisms whose miss has happened again.
import type { Exchange, Outcome } from '../outcomes/outcome';
import { lastResorts } from '../proposals/amending/failing-rule';
import { proposeForMiss } from '../proposals/for-miss';
import type { Evidence } from '../proposals/proposal';
import type { Situation } from '../proposals/situation';
import { isMissedSince } from '../proposals/standing';
import { type Concern, editAt, firstOpen, unlessExpected } from './concern';

export async function stillMissing(situation: Situation, outcomes: readonly Outcome[]): Promise<Concern[]> {
  const items = new Map(situation.items.map((item) => [item.id, item]));
  const misses = new Map(situation.log.misses.map((miss) => [miss.id, miss]));
  const concerns: Concern[] = [];
  for (const outcome of outcomes) {
    const [item, miss] = [items.get(outcome.item), misses.get(outcome.miss)];
    if (!item || !miss || outcome.verdict === 'working') continue;
    const [isFailing, isDue] = [outcome.verdict === 'not-working', isMissedSince(situation, miss)];
    if (!isFailing && !isDue) continue;
    const next = isDue ? await proposeForMiss(situation, miss).catch(unlessExpected) : undefined;
    const proposals = [...(next ? [next] : []), ...(isFailing ? await lastResorts(situation, item, miss) : [])];
    // A later mechanism that has held so far is the answer to this one's failure.
    const isAnswered = !isDue && miss.mechanisms.some(({ date = '' }) => date > outcome.date);
    const action = firstOpen(situation, proposals) ?? (isFailing && !isAnswered && editAt(item.path, item.line));
    if (!action) continue;
    concerns.push({
      item: item.id,
      verdict: isFailing ? 'not-working' : 'missed-again',
      reason: `#${miss.id}: ${isFailing ? outcome.reason : 'The miss was logged again after this was added.'}`,
      evidence: evidenceSince(situation, outcome),
      action,
    });
  }
  return concerns;
}

export function evidenceSince({ log }: Situation, { measures }: Outcome): Evidence[] {
  return measures
    .filter(({ name }) => name === 'same-miss')
    .flatMap(({ after }) => after.exchanges.map((exchange) => asEvidence(log.path, exchange)));
}

export function asEvidence(logPath: string, { day, text, link, logLine }: Exchange): Evidence {
  return { at: day, text, link, ...(logLine && !link && { path: logPath, line: logLine }) };
}
