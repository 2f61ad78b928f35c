import { counted } from '../project/wording';
import { dispersionOf, rateInterval, sumOf, totalOf } from '../statistics/rates';
import { Evidence, hadMiss } from './evidence';
import { changedModels, describeModels } from './models';
import type { Judgement, Outcome } from './outcome';
import { perSession, sessionsAWeek, type Sides, weeksOf } from './periods';
import type { Sample } from './samples';

/** Once may be bad luck. */
const KEEPS_HAPPENING = 2;
/** A replay sees every attempt, where a log has only those that someone minded. */
const KEEPS_TRYING = 5;
/** Until both have passed, finding nothing says nothing. */
export const FAIR_TRY = { sessions: 20, weeks: 4 };
/** For so many weeks, a rate that looks halved is given more time. */
const PATIENCE = 12;

export interface Replayed extends Sides {
  readonly instrument: 'attempts' | 'got-through';
}

export interface Facts {
  /** How often the miss was logged after the date. */
  readonly logged: number;
  /** Or why there is no replay. */
  readonly replayed: Replayed | string;
  /** For a guard that blocks: the turns in which it did, and the sessions in which it failed to with nobody's leave. */
  readonly blocking?: { readonly stopped: number; readonly leaks: number };
}

export function verdictOn({ logged, replayed, blocking }: Facts): Judgement<Outcome> {
  const again = `The miss was logged ${counted(logged, 'more time')} after this was added`;
  const failed = { verdict: 'not-working', reason: `${again}.` } as const;
  if (typeof replayed === 'string') {
    if (logged >= KEEPS_HAPPENING) return failed;
    const log = logged > 0 ? again : 'A quiet log does not show that it works';
    return { verdict: 'unmeasured', reason: `${log}, and ${replayed}.` };
  }
  const seen = sumOf(replayed.after, ({ exchanges }) => exchanges.length);
  // More was logged than the replay saw, so the miss has found a form that the guard does not know.
  if (logged >= KEEPS_HAPPENING && logged > seen) return failed;
  if (blocking?.stopped && seen + logged + blocking.leaks === 0)
    return {
      verdict: 'working',
      reason: `It stopped ${counted(blocking.stopped, 'attempt')}, and none was seen to get through.`,
    };

  const evidence = new Evidence(replayed);
  const change = describeChange(replayed);
  // An agent hears of a guard only when it is stopped.
  if (evidence.hasFallen && blocking?.stopped === 0)
    return {
      verdict: 'no-evidence',
      reason: `${change}, but this guard stopped nothing, so the fall has another cause.`,
    };
  if (evidence.hasFallen) return { verdict: 'working', reason: `${change}, which is more than chance explains.` };
  // A rule that prevents nine misses in ten still has some logged.
  if (logged >= KEEPS_HAPPENING && shareOf(replayed.after) >= shareOf(replayed.before)) return failed;
  if (blocking && blocking.leaks >= KEEPS_HAPPENING)
    return { verdict: 'not-working', reason: `The miss got past it in ${counted(blocking.leaks, 'session')}.` };
  if (persists(replayed)) return { verdict: 'not-working', reason: `${change}, so it keeps happening.` };
  return undecided(replayed, evidence, change);
}

function undecided(sides: Replayed, evidence: Evidence, change: string): Judgement<Outcome> {
  const { before, after } = sides;
  const weeks = weeksOf(after, perSession).length;
  const hadFairTry = after.length >= FAIR_TRY.sessions && weeks >= FAIR_TRY.weeks;
  const [isLower, models] = [shareOf(after) <= shareOf(before) / 2, changedModels(sides)];
  const toShow = hadFairTry && !isLower ? undefined : evidence.weeksNeeded;
  if (hadFairTry && !(toShow && weeks < PATIENCE)) {
    const why =
      models && isLower
        ? `but ${describeModels(models)}, which may be the cause`
        : !toShow && isLower
          ? 'and too little was seen before to show a fall'
          : 'which neither shows an effect nor rules one out';
    return { verdict: 'no-evidence', reason: `${change}, ${why}.` };
  }
  const pace = sessionsAWeek(sides);
  const sessions = toShow ? toShow * pace : Math.max(FAIR_TRY.sessions - after.length, (FAIR_TRY.weeks - weeks) * pace);
  const needed = { sessions, weeks: toShow ?? Math.max(FAIR_TRY.weeks - weeks, 1) };
  const more = `at least ${counted(needed.sessions, 'more session')} over ${counted(needed.weeks, 'week')}`;
  const hindrance = models ? describeModels(models) : 'too little was seen before';
  const rest = toShow ? ' without the miss' : `, and since ${hindrance}, a fall may not show even then`;
  return { verdict: 'too-early', reason: `Too early to tell: it takes ${more}${rest}.`, needed };
}

export function describeChange({ instrument, before, after }: Replayed, words = ['before', 'since']): string {
  const tally = (samples: readonly Sample[]) => `${sumOf(samples, hadMiss)} of ${counted(samples.length, 'session')}`;
  const subject = instrument === 'attempts' ? 'The agent tried it' : 'The miss got through';
  return `${subject} in ${tally(before)} ${words[0]} and ${tally(after)} ${words[1]}`;
}

/** The rate since is clearly more than half of what it was. */
function persists({ before, after }: Sides): boolean {
  const weeks = weeksOf(after, (sample) => ({ count: hadMiss(sample), exposure: 1 }));
  const total = totalOf(weeks);
  return total.count >= KEEPS_TRYING && rateInterval(total, Math.max(dispersionOf(weeks), 1))[0] > shareOf(before) / 2;
}

export function shareOf(samples: readonly Sample[]): number {
  return sumOf(samples, hadMiss) / Math.max(samples.length, 1);
}
