import { dayNamed, dayNumber, WEEK } from '../outcomes/samples';
import { weeklyRepeats } from '../outcomes/weekly';
import type { Overview } from '../overview/overview';
import { dayOf, parseDay } from '../project/dates';
import { groupBy } from '../project/group-by';
import { counted } from '../project/wording';
import type { Answer } from './answer';
import { trendOf } from './trend';

const [MOST_WEEKS, MOST_ADDED, MOST_MISSES] = [104, 10, 5];

export interface RepeatsSection {
  readonly answer: Answer;
  /** Oldest first and without gaps, up to this one. */
  readonly weeks: readonly RepeatWeek[];
  readonly mostRepeated: readonly {
    readonly id: number;
    readonly what: string;
    readonly times: number;
    readonly lastSeen: string | null;
    readonly mechanisms: readonly string[];
  }[];
}

export interface RepeatWeek {
  /** Its Monday. */
  readonly week: string;
  readonly sessions: number;
  /** Occurrences in the log, without the first of each miss. */
  readonly logged: number;
  /** What got past the guards on the log's rows. Null where no session could be replayed. */
  readonly replayed: { readonly count: number; readonly sessions: number } | null;
  /** The first of the mechanisms that were added, and how many more there are. */
  readonly added: readonly { readonly item: string; readonly date: string }[];
  readonly moreAdded: number;
}

export async function repeatsSection(overview: Overview, signal?: AbortSignal): Promise<RepeatsSection> {
  const { misses } = overview.log;
  const weeks = await weeksOf(overview, signal);
  const repeated = misses.filter(({ times }) => times > 1).sort((a, b) => b.times - a.times);
  const mostRepeated = repeated.slice(0, MOST_MISSES).map(({ id, what, times, seen, mechanisms }) => ({
    id,
    what,
    times,
    lastSeen: seen.filter(parseDay).sort().at(-1) ?? null,
    mechanisms: mechanisms.slice(0, MOST_ADDED).map(({ item }) => item),
  }));
  const unknown = (headline: string, detail: string) => ({ headline, detail, tone: 'unknown' }) as const;
  const inLog = `The log holds ${counted(misses.length, 'miss', 'misses')}`;
  const none = overview.log.problems.some(({ severity }) => severity === 'error')
    ? unknown(
        'The miss log cannot be read',
        `Mend ${overview.log.path}. The Misses view and "misslog misses" give the cause.`,
      )
    : unknown('No miss has been logged yet', 'Log one when an agent gets something wrong, and again if it repeats.');
  const answer = weeks.some(({ logged, replayed }) => logged > 0 || replayed?.count)
    ? trendOf(weeks, dayOf())
    : misses.length === 0
      ? none
      : repeated.length === 0
        ? unknown('No miss has repeated yet', `${inLog}, and none has been logged a second time.`)
        : unknown(
            `${counted(repeated.length, 'miss has', 'misses have')} repeated`,
            `${inLog}. No repeat has a date under Seen in the last two years, so there is no trend to show.`,
          );
  return { answer, weeks, mostRepeated };
}

async function weeksOf(overview: Overview, signal?: AbortSignal): Promise<RepeatWeek[]> {
  const counts = new Map((await weeklyRepeats(overview, { maxExchanges: 0, signal })).map((each) => [each.week, each]));
  const mechanisms = overview.log.misses
    .flatMap((miss) => miss.mechanisms)
    .flatMap(({ item, date }) => (date ? [[`${date} ${item}`, { item, date }] as const] : []))
    .sort(([a], [b]) => a.localeCompare(b));
  const last = dayNumber(dayOf()) - ((new Date().getDay() + WEEK - 1) % WEEK);
  const all = Array.from({ length: MOST_WEEKS }, (_, index) => dayNamed(last - (MOST_WEEKS - 1 - index) * WEEK));
  const weekOf = (date: string) => all[MOST_WEEKS - 1 + Math.floor((dayNumber(date) - last) / WEEK)];
  const added = groupBy([...new Map(mechanisms).values()], ({ date }) => weekOf(date) ?? []);
  const first = all.findIndex((week) => counts.has(week) || added.has(week));
  return (first < 0 ? [] : all.slice(first)).map((week) => {
    const [{ logged, replayed } = {}, own = []] = [counts.get(week), added.get(week)];
    return {
      week,
      sessions: logged?.sessions ?? 0,
      logged: logged?.count ?? 0,
      replayed: replayed?.sessions ? { count: replayed.count, sessions: replayed.sessions } : null,
      added: own.slice(0, MOST_ADDED),
      moreAdded: Math.max(own.length - MOST_ADDED, 0),
    };
  });
}
