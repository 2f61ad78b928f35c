import type { Ruling } from '../guards/rulings';
import { type Finding, identityOf } from '../project/finding';
import type { Turn } from '../turns/turn';
import type { TurnChanges } from '../turns/turn-changes';
import type { StopCheck } from './stop-checks';

/** What becomes of a finding: it sends the agent back, or the person hears of it, or it is only counted. */
export type Weight = 'block' | 'warn' | 'doubt' | 'known' | 'observe';

/** Gives the findings of each weight. A guard's finding in someone else's file has none. */
export function weigh(
  turn: Turn,
  { authorOf, brought, activity, changes }: TurnChanges,
  runs: readonly StopCheck[],
  rulings: readonly Ruling[],
): (weight: Weight) => Finding[] {
  const known = new Map<string, number>();
  const touched = new Set(changes.map(({ path }) => path).filter((file) => authorOf(file) === 'agent'));
  for (const { failures, changedSince } of turn.known) {
    // A file that changed after the failure was seen may have mended it, and the agent may have broken it again.
    if (changedSince.some((file) => touched.has(file))) continue;
    for (const identity of failures) known.set(identity, (known.get(identity) ?? 0) + 1);
  }
  const isKnown = (finding: Finding) => {
    const left = known.get(identityOf(finding)) ?? 0;
    known.set(identityOf(finding), left - 1);
    return left > 0;
  };

  const weights = new Map<Finding, Weight>();
  for (const ruling of rulings) {
    const file = ruling.path ?? '';
    if (authorOf(file) === 'other') continue;
    const isSure = turn.startedAt > 0 ? touched.has(file) : activity.wasWrittenByAgent(file);
    const weight = isKnown(ruling) ? 'known' : !isSure ? 'doubt' : ruling.mode === 'block' ? 'block' : 'warn';
    weights.set(ruling, ruling.mode === 'observe' ? 'observe' : weight);
  }
  const isOthers = (file: string | null) =>
    file !== null && !touched.has(file) && (brought.has(file) || activity.wasWrittenByOthers(file));
  for (const { check, files, findings } of runs) {
    const isSetOffByAgent = files.some((file) => touched.has(file));
    for (const finding of findings) {
      const weight = isKnown(finding) ? 'known' : !isSetOffByAgent || isOthers(finding.path) ? 'doubt' : 'block';
      weights.set(finding, check.mustPass && isSetOffByAgent ? 'block' : weight);
    }
  }
  return (wanted) => [...weights].filter(([, weight]) => weight === wanted).map(([finding]) => finding);
}
