// Whether a miss came back while its item was switched off.
import { counted } from '../project/wording';
import { rateInterval, sumOf } from '../statistics/rates';
import { hadMiss } from './evidence';
import { type Divide, Instruments } from './instruments';
import { loggedOf } from './logged';
import { changedModels } from './models';
import type { Judgement, OutcomeOptions, OutcomeSources, OutcomeWithout } from './outcome';
import { sessionsAWeek, within } from './periods';
import { dayNumber } from './samples';
import { describeChange, FAIR_TRY, type Replayed, shareOf } from './verdict';

export interface TimeOff {
  readonly item: string;
  /** The day on which it was switched off, which belongs to neither period. */
  readonly from: string;
  /** The last day without it. Absent while it is still off. */
  readonly to?: string;
}

/** One for each miss that has the item on its row. */
export async function outcomesWithout(
  sources: OutcomeSources,
  { item, from, to }: TimeOff,
  options: OutcomeOptions = {},
): Promise<OutcomeWithout[]> {
  const misses = sources.log.misses.filter(({ mechanisms }) => mechanisms.some((each) => each.item === item));
  if (misses.length === 0) return [];
  const instruments = await Instruments.read(sources, misses, options);
  return misses.map((miss) => {
    const added = miss.mechanisms.find((each) => each.item === item)?.date ?? '';
    const divide: Divide = (samples) => ({
      before: within(samples, [added ? dayNumber(added) + 1 : -Infinity, dayNumber(from) - 1]),
      after: within(samples, [dayNumber(from) + 1, to ? dayNumber(to) : Infinity]),
    });
    const [replayed, all] = [instruments.replayed(miss, item, divide), divide(instruments.samples)];
    const logged = {
      before: loggedOf(miss).filter(({ day }) => day > added && day < from),
      after: loggedOf(miss).filter(({ day }) => day > from && day <= (to ?? day)),
    };
    const models = changedModels(all);
    const measures = [
      ...(typeof replayed === 'string' ? [] : [instruments.measure(replayed.instrument, replayed)]),
      instruments.measure('log', all, logged),
      ...instruments.widerMeasures(added, divide),
    ];
    const judgement = verdictWithout(logged.after.length, replayed);
    return { item, miss: miss.id, what: miss.what, date: from, ...judgement, ...(models && { models }), measures };
  });
}

/** Putting an item back costs little, so that takes less evidence than calling one working does. */
function verdictWithout(logged: number, replayed: Replayed | string): Judgement<OutcomeWithout> {
  if (logged > 0) return { verdict: 'came-back', reason: `The miss was logged ${counted(logged, 'time')} without it.` };
  if (typeof replayed === 'string')
    return { verdict: 'unmeasured', reason: `The miss was not logged without it, but ${replayed}.` };
  const { before, after } = replayed;
  const change = describeChange(replayed, ['with it', 'without it']);
  const [usual, count] = [shareOf(before), sumOf(after, hadMiss)];
  if (count > 1 && rateInterval({ count, exposure: after.length })[0] > usual)
    return { verdict: 'came-back', reason: `${change}.` };
  const sessions = FAIR_TRY.sessions - after.length;
  if (sessions > 0) {
    const reason = `Too early to tell: it takes ${counted(sessions, 'more session')} without it.`;
    return { verdict: 'too-early', reason, needed: { sessions, weeks: Math.ceil(sessions / sessionsAWeek(replayed)) } };
  }
  return shareOf(after) <= usual
    ? { verdict: 'stayed-away', reason: `${change}.` }
    : { verdict: 'no-evidence', reason: `${change}, which may be chance.` };
}
