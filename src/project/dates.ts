/** The person's own calendar day, as YYYY-MM-DD. */
export function dayOf(moment = new Date()): string {
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Reads year-first dates only: in 01/02/2027 the day and the month cannot be told apart. */
export function parseDay(text: string): string | undefined {
  const parts = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(text.normalize('NFKC').trim())?.slice(1);
  const day = parts?.map((part) => part.padStart(2, '0')).join('-');
  if (!day || Number.isNaN(Date.parse(day))) return undefined;
  return new Date(day).toISOString().startsWith(day) ? day : undefined;
}
