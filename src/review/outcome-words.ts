// A before and after in words, for both surfaces.
import type { Measure, Outcome, Period } from '../outcomes/outcome';
import { counted, listed } from '../project/wording';

export interface Figure {
  readonly side: 'Before' | 'Set aside' | 'After';
  readonly text: string;
  readonly period: Period;
}

export function figuresOf({ before, setAside, after }: Measure): Figure[] {
  const prompting = setAside?.count ? [setAside] : [];
  return [
    { side: 'Before', text: describePeriod(before), period: before },
    ...prompting.map(
      (period) => ({ side: 'Set aside', text: `${period.count}, which may have prompted it`, period }) as const,
    ),
    { side: 'After', text: describePeriod(after), period: after },
  ];
}

export function modelNote({ models }: Outcome): string | undefined {
  return models && `The model changed in between, from ${listed(models.before)} to ${listed(models.after)}.`;
}

function describePeriod({ count, sessions, rate, interval }: Period): string {
  if (rate === null) return count.toLocaleString('en');
  const range = interval ? ` (${interval.map((end) => end.toFixed(2)).join(' to ')})` : '';
  return `${count.toLocaleString('en')} in ${counted(sessions, 'session')}, ${rate.toFixed(2)} a session${range}`;
}
