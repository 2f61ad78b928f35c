import { dayOf } from '../project/dates';
import { DAY_MS } from '../turns/session-files';

const WEEKS = 8;
const BARS = '▁▂▃▄▅▆▇█';

/** Counts for each of the latest weeks, oldest first, from counts by day and from single events. */
export function weeklyCounts(
  days: Iterable<readonly [day: string, count: number]>,
  events: readonly { readonly at: string }[] = [],
): number[] {
  const today = Date.parse(dayOf());
  const weeks = Array<number>(WEEKS).fill(0);
  // Finding an instant's day is slow, and most of a long history is older than this.
  const since = new Date(today - (7 * WEEKS + 1) * DAY_MS).toISOString();
  const recent = events.filter(({ at }) => at >= since).map(({ at }) => [dayOf(new Date(at)), 1] as const);
  for (const [day, count] of [...days, ...recent]) {
    const index = WEEKS - 1 - Math.floor(Math.max(today - Date.parse(day), 0) / (7 * DAY_MS));
    if (index >= 0) weeks[index] = (weeks[index] ?? 0) + count;
  }
  return weeks;
}

/** Nothing where all the hits fall in one week, which shows no trend. */
export function sparkline(weeks: readonly number[]): string | undefined {
  const most = Math.max(...weeks);
  if (weeks.filter(Boolean).length < 2) return undefined;
  return weeks.map((count) => BARS[Math.ceil((count / most) * (BARS.length - 1))]).join('');
}
