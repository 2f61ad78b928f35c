import type { Guard } from '../../guards/schema';
import type { Item } from '../../harness/item';
import type { Miss } from '../../misses/entries';
import { isHarmful } from '../../steering/forbid-command';
import { labelOf } from '../drafting/direction';

const AT_STAKE =
  /secret|credential|passw|token|key(?![a-z])|\.env\b|\bprod|deploy|backup|danger|destruct|leak|\bdb\b|AKIA/i;

/** Whether one miss without it may be one too many. It errs towards yes. */
export function guardsAgainstHarm(item: Item, guard: Guard | undefined, rows: readonly Miss[]): boolean {
  if (item.kind !== 'guard' && item.kind !== 'hook') return false;
  if (rows.some((miss) => miss.costly || labelOf(miss) === 'contain')) return true;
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
