// How a result's numbers are written, wherever they are shown.
import { percent } from '../../project/wording';
import type { Tally } from '../../statistics/proportions';
import type { Interval } from '../../statistics/rates';
import type { Count } from './tallies';

export function ofTrials({ passed, trials }: Tally): string {
  return `${passed} of ${trials}`;
}

export function range([low, high]: Interval): string {
  return `${Math.round(low * 100)}–${percent(high)}`;
}

export function pValue(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${Number(p.toPrecision(2))}`;
}

/** "2 of 6 (10–70%), 1 waiting". */
export function describeCount(count: Count): string {
  const { trials, interval, errors, waiting } = count;
  return [
    trials > 0 ? `${ofTrials(count)} (${range(interval)})` : 'no result',
    ...(waiting > 0 ? [`${waiting} waiting`] : []),
    ...(errors > 0 ? [`${errors} in error`] : []),
  ].join(', ');
}
