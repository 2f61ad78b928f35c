import type { Item } from '../../harness/item';
import type { Miss } from '../../misses/entries';
import { writtenRules } from '../../rules/written-rules';
import { isHarmful } from '../../steering/forbid-command';
import { NEGATION } from '../../steering/qualifiers';
import { labelOf } from '../drafting/direction';
import type { Situation } from '../situation';
import { SAFETY } from '../take-away';

const AT_STAKE =
  /secret|credential|passw|token|key(?![a-z])|\.env\b|\bprod|deploy|backup|danger|destruct|leak|\bdb\b|AKIA/i;

export function doesHarm(miss: Miss): boolean {
  return miss.costly || labelOf(miss) === 'contain';
}

export function forbidsHarm(sentence: string): boolean {
  return (
    NEGATION.test(sentence) && (SAFETY.test(sentence) || AT_STAKE.test(sentence) || isHarmful(sentence.toLowerCase()))
  );
}

/** Whether one miss without it may be one too many. It errs towards yes. */
export function standsAgainstHarm(situation: Situation, item: Item, rows: readonly Miss[]): boolean {
  if (item.kind === 'check') return false;
  if (rows.some(doesHarm)) return true;
  if (item.kind === 'steering' || item.kind === 'skill')
    return writtenRules(situation).some((rule) => rule.item.id === item.id && forbidsHarm(rule.meant));
  const guard = item.kind === 'guard' ? situation.config.guards.get(item.id) : undefined;
  if (guard?.kind === 'paths') return guard.only !== 'new' && guard.only !== 'by-hand';
  if (guard?.kind === 'content') return AT_STAKE.test(`${item.id} ${guard.match}`);
  if (guard && guard.kind !== 'command') return false;
  const words = guard ? [item.id, guard.program, guard.args, guard.flags, guard.match] : [item.label, item.command];
  const text = words
    .flat()
    .join(' ')
    .replace(/\\[a-z]|\|/gi, ' ');
  return isHarmful(text) || isHarmful(text.toLowerCase()) || AT_STAKE.test(text);
}
