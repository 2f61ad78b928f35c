// How numbers and days are written, in the answers and on the page.

export function figure(value: number): string {
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 };
  return value.toLocaleString('en', digits);
}

/** A measure may be any number, and a small change in it must not be rounded away. */
export function measured(value: number | null): string {
  return value?.toLocaleString('en', { maximumFractionDigits: 6 }) ?? 'not measured';
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${figure(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${figure(seconds / 3600)} h`;
}

/** "4 Jan 2027", from a day or an instant in ISO form. */
export function longDay(day: string): string {
  return new Date(day.slice(0, 10)).toUTCString().slice(5, 16).replace(/^0/, '');
}

/** A rate for one session, as one for 100. */
export function perHundred(rate: number): string {
  return (100 * rate).toLocaleString('en', { maximumFractionDigits: rate < 0.1 ? 1 : 0 });
}
