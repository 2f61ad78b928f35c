// Which sessions lie on each side of a date, and what they add up to.
import { usualExposure } from '../statistics/rate-change';
import { type Block, dispersionOf, rateInterval } from '../statistics/rates';
import type { Exchange, Period } from './outcome';
import { dayNamed, type Sample, WEEK } from './samples';

/** Older sessions are of another codebase. */
const LOOK_BACK = 26 * WEEK;
/** A miss earns a mechanism the second time. */
const PROMPTING_SIGHTINGS = 2;
const SHOWN_EXCHANGES = 100;

/** Numbered days, with both ends included. */
export type Span = readonly [first: number, last: number];

export interface Sides {
  readonly before: readonly Sample[];
  readonly after: readonly Sample[];
  readonly setAside?: readonly Sample[];
}

export interface Timing {
  readonly date: number;
  /** The days on which the miss was logged. */
  readonly sightings: readonly number[];
  /** The dates of the row's other mechanisms, whose effect would be taken for this one's. */
  readonly others: readonly number[];
}

export function within(samples: readonly Sample[], [first, last]: Span): Sample[] {
  return samples.filter(({ day, lastDay }) => day >= first && lastDay <= last);
}

/** A session that is open on the date lies on neither side: it may or may not have had the mechanism. */
export function sidesOf(samples: readonly Sample[], timing: Timing): Required<Sides> {
  const { date, others } = timing;
  const first = Math.max(date - LOOK_BACK, ...others.filter((day) => day < date).map((day) => day + 1));
  const last = Math.min(...others.filter((day) => day > date)) - 1;
  const earlier = within(samples, [first, date - 1]);
  const prompted = promptingDays(timing);
  const isSetAside = ({ day, lastDay }: Sample) => prompted.some(([from, to]) => day <= to && lastDay >= from);
  return {
    before: earlier.filter((sample) => !isSetAside(sample)),
    after: within(samples, [date + 1, last]),
    setAside: earlier.filter(isSetAside),
  };
}

/** People add a rule after a bad week, and a bad week is followed by a better one with or without it. */
function promptingDays({ date, sightings }: Timing): Span[] {
  const latest = sightings
    .filter((day) => day <= date)
    .sort((a, b) => a - b)
    .slice(-PROMPTING_SIGHTINGS);
  const end = Math.min(date - 1, (latest.at(-1) ?? date) + (WEEK >> 1));
  return [[end - WEEK + 1, end], ...latest.map((day): Span => [day, day])];
}

/** One block for each week that has a session. Weeks count from the first sample, which is the oldest. */
export function weeksOf(samples: readonly Sample[], blockOf: (sample: Sample) => Block): Block[] {
  const weeks: { count: number; exposure: number }[] = [];
  let [start, week] = [-Infinity, { count: 0, exposure: 0 }];
  for (const sample of samples) {
    if (sample.day >= start + WEEK) {
      [start, week] = [sample.day, { count: 0, exposure: 0 }];
      weeks.push(week);
    }
    const { count, exposure } = blockOf(sample);
    week.count += count;
    week.exposure += exposure;
  }
  return weeks;
}

export const perSession = ({ exchanges }: Sample): Block => ({ count: exchanges.length, exposure: 1 });

export function sessionsAWeek({ before, after }: Sides): number {
  return Math.max(usualExposure(weeksOf([...before, ...after], perSession)), 1);
}

/** `loose` are exchanges that belong to no one session. */
export function periodOf(samples: readonly Sample[], limit = SHOWN_EXCHANGES, loose: readonly Exchange[] = []): Period {
  const exchanges = [...loose];
  for (const sample of samples) for (const exchange of sample.exchanges) exchanges.push(exchange);
  exchanges.reverse().sort((a, b) => Number(a.day < b.day) - Number(a.day > b.day));
  const [count, sessions] = [exchanges.length, samples.length];
  const days = [
    ...[samples[0], samples.at(-1)].flatMap((sample) => (sample ? dayNamed(sample.day) : [])),
    ...[exchanges[0], exchanges.at(-1)].flatMap((exchange) => exchange?.day ?? []),
  ].sort();
  const dispersion = Math.max(1, dispersionOf(samples.map(perSession)), dispersionOf(weeksOf(samples, perSession)));
  return {
    from: days[0] ?? null,
    to: days.at(-1) ?? null,
    count,
    sessions,
    rate: sessions > 0 ? count / sessions : null,
    interval: sessions > 0 ? rateInterval({ count, exposure: sessions }, dispersion) : null,
    exchanges: exchanges.slice(0, limit),
  };
}
