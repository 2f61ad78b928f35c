import type { Miss } from '../misses/entries';
import { parseDay } from '../project/dates';
import { groupBy } from '../project/group-by';
import { turnLinkOf } from '../sessions/session';
import type { Exchange } from './outcome';

/** The occurrences on a row that have a day, oldest first. */
export function loggedOf({ seen, links = [], what, line }: Miss): Exchange[] {
  const linksByDay = groupBy(links, ({ day }) => day);
  return seen
    .filter((day) => parseDay(day) !== undefined)
    .sort()
    .map((day) => {
      const link = turnLinkOf(linksByDay.get(day)?.shift()?.url ?? '');
      return { day, text: what, logLine: line, ...(link && { link }) };
    });
}
