// A before and after in words, for both surfaces.
import type { Measure, Outcome, Period } from '../outcomes/outcome';
import { counted, listed } from '../project/wording';

export interface Figure {
  readonly side: 'Before' | 'Set aside' | 'After';
  readonly text: string;
  readonly period: Period;
}

/** Where there was no session to count in, a count of 0 would claim too much. */
export function measuresSeen({ measures }: Outcome): Measure[] {
  return measures.filter(
    ({ instrument, before, after }) => instrument === 'log' || !isUnseen(before) || !isUnseen(after),
  );
}

export function figuresOf({ instrument, before, setAside, after }: Measure): Figure[] {
  const describe = (period: Period) =>
    instrument !== 'log' && isUnseen(period) ? 'no session here' : describePeriod(period);
  const prompting = setAside?.count ? [setAside] : [];
  return [
    { side: 'Before', text: describe(before), period: before },
    ...prompting.map(
      (period) => ({ side: 'Set aside', text: `${period.count}, which may have prompted it`, period }) as const,
    ),
    { side: 'After', text: describe(after), period: after },
  ];
}

export function modelNote({ models }: Outcome): string | undefined {
  return models && `The model changed in between, from ${listed(models.before)} to ${listed(models.after)}.`;
}

function isUnseen({ count, sessions }: Period): boolean {
  return count + sessions === 0;
}

function describePeriod({ count, sessions, rate, interval }: Period): string {
  if (rate === null) return count.toLocaleString('en');
  const range = interval ? ` (${interval.map((end) => end.toFixed(2)).join(' to ')})` : '';
  return `${count.toLocaleString('en')} in ${counted(sessions, 'session')}, ${rate.toFixed(2)} a session${range}`;
}
