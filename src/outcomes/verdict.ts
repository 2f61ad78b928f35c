import { counted } from '../project/wording';
import { usualExposure } from '../statistics/rate-change';
import { sumOf } from '../statistics/rates';
import { Evidence, hadMiss } from './evidence';
import { changedModels, describeModels } from './models';
import type { Judgement, Outcome } from './outcome';
import { perSession, type Sides, weeksOf } from './periods';
import type { Sample } from './samples';

/** Once may be bad luck. */
const KEEPS_HAPPENING = 2;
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
  if (blocking?.stopped && seen + logged === 0)
    return { verdict: 'working', reason: `It stopped ${counted(blocking.stopped, 'attempt')}, and none got through.` };

  const evidence = new Evidence(replayed);
  const change = describeChange(replayed);
  if (evidence.hasFallen) return { verdict: 'working', reason: `${change}, which is more than chance explains.` };
  if (logged >= KEEPS_HAPPENING) return failed;
  if (blocking && blocking.leaks >= KEEPS_HAPPENING)
    return { verdict: 'not-working', reason: `The miss got past it in ${counted(blocking.leaks, 'session')}.` };
  if (evidence.hasNotHalved) return { verdict: 'not-working', reason: `${change}, so it has not even halved.` };
  return undecided(replayed, evidence.weeksNeeded, change);
}

function undecided(sides: Replayed, toShow: number | undefined, change: string): Judgement<Outcome> {
  const { before, after } = sides;
  const weeks = weeksOf(after, perSession).length;
  const hadFairTry = after.length >= FAIR_TRY.sessions && weeks >= FAIR_TRY.weeks;
  const looksHalved = shareOf(after) <= shareOf(before) / 2;
  if (hadFairTry && !(toShow && looksHalved && weeks < PATIENCE)) {
    const models = changedModels(sides);
    const why =
      models && looksHalved
        ? `but ${describeModels(models)}, which may be the cause`
        : !toShow && looksHalved
          ? 'and too little was seen before to show a fall'
          : 'which neither shows an effect nor rules one out';
    return { verdict: 'no-evidence', reason: `${change}, ${why}.` };
  }
  const pace = Math.max(usualExposure(weeksOf([...before, ...after], perSession)), 1);
  const sessions = toShow ? toShow * pace : Math.max(FAIR_TRY.sessions - after.length, (FAIR_TRY.weeks - weeks) * pace);
  const needed = { sessions, weeks: toShow ?? Math.max(FAIR_TRY.weeks - weeks, 1) };
  const more = `at least ${counted(needed.sessions, 'more session')} over ${counted(needed.weeks, 'week')}`;
  const reason = toShow
    ? `Too early to tell: it takes ${more} without the miss.`
    : `Too early to tell: it takes ${more}, and the sessions before may be too few to show a fall even then.`;
  return { verdict: 'too-early', reason, needed };
}

export function describeChange({ instrument, before, after }: Replayed, words = ['before', 'since']): string {
  const tally = (samples: readonly Sample[]) => `${sumOf(samples, hadMiss)} of ${counted(samples.length, 'session')}`;
  const subject = instrument === 'attempts' ? 'The agent tried it' : 'The miss got through';
  return `${subject} in ${tally(before)} ${words[0]} and ${tally(after)} ${words[1]}`;
}

function shareOf(samples: readonly Sample[]): number {
  return sumOf(samples, hadMiss) / Math.max(samples.length, 1);
}
