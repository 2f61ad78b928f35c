// Outcomes as the report holds them: each exchange is a day and a way to open it, and never its text.
import type { Measure, Outcome, Period } from '../outcomes/outcome';
import { linkTo } from '../sessions/session';

export interface BeforeAndAfter extends Pick<
  Outcome,
  'item' | 'miss' | 'what' | 'date' | 'verdict' | 'reason' | 'models'
> {
  /** The first is the same miss, by the best instrument that there is. */
  readonly measures: readonly SharedMeasure[];
}

export interface SharedMeasure extends Pick<Measure, 'instrument' | 'label'> {
  readonly before: SharedPeriod;
  readonly after: SharedPeriod;
  readonly setAside?: SharedPeriod;
}

export interface SharedPeriod extends Omit<Period, 'exchanges'> {
  /** The latest first. */
  readonly exchanges: readonly { readonly day: string; readonly link?: string; readonly logLine?: number }[];
}

export function beforeAndAfter(outcomes: readonly Outcome[]): BeforeAndAfter[] {
  return outcomes
    .map(({ item, miss, what, date, verdict, reason, models, measures }) => ({
      ...{ item, miss, what, date, verdict, reason, models },
      measures: measures.map(({ instrument, label, before, after, setAside }) => ({
        instrument,
        label,
        before: shared(before),
        after: shared(after),
        setAside: setAside && shared(setAside),
      })),
    }))
    .sort(
      (a, b) => Number(a.verdict === 'unmeasured') - Number(b.verdict === 'unmeasured') || b.date.localeCompare(a.date),
    );
}

function shared({ from, to, count, sessions, rate, interval, exchanges }: Period): SharedPeriod {
  const places = exchanges.map(({ day, link, logLine }) => ({ day, link: link && linkTo(link), logLine }));
  return { from, to, count, sessions, rate, interval, exchanges: places };
}
