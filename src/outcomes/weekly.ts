// Whether repeat misses are going down.
import { dayOf } from '../project/dates';
import { groupBy } from '../project/group-by';
import { withTurns } from '../sessions/read-sessions';
import { gotThrough, sightsOf } from './attempts';
import { loggedOf } from './logged';
import type { OutcomeOptions, OutcomeSources, Period } from './outcome';
import { periodOf } from './periods';
import { dayNamed, dayNumber, samplesOf, WEEK, withExchanges } from './samples';

/** Ten years. One mistyped year in the log would otherwise fill the chart with empty weeks. */
const MAX_WEEKS = 520;
/** Day 0 was a Thursday. */
const FIRST_MONDAY = 4;

export interface Week {
  /** Its Monday. */
  readonly week: string;
  /** The occurrences in the log, without the first of each row. */
  readonly logged: Period;
  /** What got past the guards on the log's rows, by replay. It does not fade as logging does. Null without guards. */
  readonly replayed: Period | null;
}

/** Oldest first, and without gaps, from the first week that has a session or a repeat to the last. */
export async function weeklyRepeats(sources: OutcomeSources, options: OutcomeOptions = {}): Promise<Week[]> {
  const { misses } = sources.log;
  const sessions = withTurns(sources.index);
  const samples = samplesOf(sessions);
  const sights = [...(await sightsOf(sources, sessions, misses, options)).values()];
  const blind = new Set(sights.flatMap((sight) => [...sight.blind]));
  const through = sights
    .flatMap(({ attempts }) => attempts.filter(gotThrough))
    .map(({ day, text, link }) => ({ day, text, link }));
  const repeats = misses.flatMap((miss) => {
    const dated = loggedOf(miss);
    // Where Times is more than the dates, the first time is one of those without a date.
    return miss.times > dated.length ? dated : dated.slice(1);
  });

  const seen = samples.filter(({ key, calls }) => calls > 0 && !blind.has(key));
  const all = groupBy(samples, ({ day }) => mondayOf(day));
  const replayed = groupBy(withExchanges(seen, through), ({ day }) => mondayOf(day));
  const logged = groupBy(repeats, ({ day }) => mondayOf(dayNumber(day)));
  const mondays = [...all.keys(), ...logged.keys()].filter((day) => day <= dayOf()).map(dayNumber);
  const last = Math.max(...mondays);
  const first = Math.min(...mondays.filter((day) => day > last - MAX_WEEKS * WEEK));
  return Array.from({ length: mondays.length > 0 ? (last - first) / WEEK + 1 : 0 }, (_, position) => {
    const week = dayNamed(first + position * WEEK);
    return {
      week,
      logged: periodOf(all.get(week) ?? [], options.maxExchanges, logged.get(week)),
      replayed: sights.length > 0 ? periodOf(replayed.get(week) ?? [], options.maxExchanges) : null,
    };
  });
}

function mondayOf(day: number): string {
  return dayNamed(FIRST_MONDAY + Math.floor((day - FIRST_MONDAY) / WEEK) * WEEK);
}
