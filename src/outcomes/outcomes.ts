import { setImmediate } from 'node:timers/promises';
import { occurrencesSince } from '../harness/track-record';
import type { HistoryEvent } from '../history/history';
import type { Miss } from '../misses/entries';
import { groupBy } from '../project/group-by';
import { type Divide, Instruments } from './instruments';
import { loggedOf } from './logged';
import { changedModels } from './models';
import type { Outcome, OutcomeOptions, OutcomeSources } from './outcome';
import { sidesOf, within } from './periods';
import { dayNumber, sessionKey } from './samples';
import { type Facts, verdictOn } from './verdict';

type Approval = Extract<HistoryEvent, { type: 'approved' }>;

/** One for each mechanism that has a date on its row, in the order of the log. */
export async function outcomesOf(sources: OutcomeSources, options: OutcomeOptions = {}): Promise<Outcome[]> {
  const misses = sources.log.misses.filter(({ mechanisms }) => mechanisms.some(({ date }) => date));
  if (misses.length === 0) return [];
  const instruments = await Instruments.read(sources, misses, options);
  const approvals = groupBy(
    sources.events.filter((event) => event.type === 'approved'),
    ({ item }) => item,
  );
  const outcomes: Outcome[] = [];
  for (const miss of misses) {
    for (const { item, date } of miss.mechanisms) {
      await setImmediate();
      options.signal?.throwIfAborted();
      if (date) outcomes.push(outcomeOf(sources, instruments, miss, { item, date }, approvals.get(item) ?? []));
    }
  }
  return outcomes;
}

function outcomeOf(
  sources: OutcomeSources,
  instruments: Instruments,
  miss: Miss,
  { item, date }: { item: string; date: string },
  approvals: readonly Approval[],
): Outcome {
  const logged = loggedOf(miss);
  const since = occurrencesSince(miss, date, approvals).length;
  const timing = {
    date: dayNumber(date),
    sightings: logged.map(({ day }) => dayNumber(day)),
    others: rivalsOf(sources, instruments, miss, item),
  };
  const replayed = instruments.replayed(miss, item, (samples) => sidesOf(samples, timing));
  const plainly: Divide = (samples) => ({
    before: within(samples, [-Infinity, timing.date - 1]),
    after: within(samples, [timing.date + 1, Infinity]),
  });
  const [all, split] = [plainly(instruments.samples), logged.length - since];
  const mode = sources.config.guards.get(item)?.mode;
  const facts: Facts = {
    logged: since,
    replayed: isIdle(mode) ? `a guard in ${mode} mode changes nothing` : replayed,
    blocking: mode === 'block' ? blockingOf(instruments, item, date) : undefined,
  };
  const models = changedModels(typeof replayed === 'string' ? all : replayed);
  const measures = [
    ...(typeof replayed === 'string' ? [] : [instruments.measure(replayed.instrument, replayed)]),
    instruments.measure('log', all, { before: logged.slice(0, split), after: logged.slice(split) }),
    ...instruments.widerMeasures(date, plainly),
  ];
  return { item, miss: miss.id, what: miss.what, date, ...verdictOn(facts), ...(models && { models }), measures };
}

const isIdle = (mode: string | undefined) => mode === 'observe' || mode === 'off';

/** The dates of the row's other mechanisms that move the same count. What refuses a call leaves the attempt in sight. */
function rivalsOf({ config }: OutcomeSources, instruments: Instruments, { mechanisms }: Miss, own: string): number[] {
  const countsAttempts = instruments.instrumentFor(own) === 'attempts';
  return mechanisms.flatMap(({ item, date }) => {
    const isHarmless =
      isIdle(config.guards.get(item)?.mode) || (countsAttempts && instruments.instrumentFor(item) !== 'attempts');
    return date && item !== own && !isHarmless ? dayNumber(date) : [];
  });
}

function blockingOf({ sights }: Instruments, guard: string, date: string): Facts['blocking'] {
  const attempts = sights.get(guard)?.attempts ?? [];
  const stopped = attempts.filter(({ day, end }) => day >= date && end === 'stopped');
  // On the date itself, the guard was surely there once it had stopped something.
  const firstStop = stopped.reduce((first, { at }) => Math.min(first, at), Infinity);
  const leaked = attempts.filter(({ at, day, end }) => (day > date || at > firstStop) && end === 'passed');
  return {
    stopped: new Set(stopped.map(({ link }) => `${sessionKey(link)} ${link.turn}`)).size,
    leaks: new Set(leaked.map(({ link }) => sessionKey(link))).size,
  };
}
