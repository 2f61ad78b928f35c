// Teams that add a rule after a burst of misses, and then look at its verdict every day.
import type { Exchange, Outcome } from '../../src/outcomes/outcome';
import { sidesOf } from '../../src/outcomes/periods';
import type { Sample } from '../../src/outcomes/samples';
import { verdictOn } from '../../src/outcomes/verdict';

export interface World {
  /** The rate of the miss with the rule, over its rate without. */
  readonly effect?: number;
  /** Episodes of the miss in an ordinary session. */
  readonly rate?: number;
  readonly sessionsADay?: number;
  /** The days of sessions that there are before anyone looks for a burst, and the days of looking after the rule. */
  readonly history?: number;
  readonly watched?: number;
  readonly looksDaily?: boolean;
  readonly loggingFades?: boolean;
  /** Misses then repeat in a session. */
  readonly badSessions?: boolean;
  readonly badDays?: boolean;
  /** So many days in a row share their luck. */
  readonly spell?: number;
  /** Then a spell has either three times the rate or no miss at all. */
  readonly allOrNothing?: boolean;
  /** The days between the burst and the rule. */
  readonly delay?: number;
  /** What changes with the rule, and is not its doing. */
  readonly lengthAfter?: number;
  readonly paceAfter?: number;
  readonly betterModel?: boolean;
  readonly hasGuard?: boolean;
}

const TOGETHER = { loggingFades: true, badSessions: true, badDays: true, spell: 7, looksDaily: true };

export const NO_EFFECT: Record<string, World> = {
  'a burst alone': {},
  'logging fades': { loggingFades: true },
  'logging fades, with no guard to replay': { loggingFades: true, hasGuard: false, looksDaily: true },
  'bad sessions and days': { badSessions: true, badDays: true },
  'bad weeks': { spell: 7 },
  'daily looks': { looksDaily: true },
  'all together': TOGETHER,
  'all together, and weeks have many misses or none': { ...TOGETHER, allOrNothing: true },
  'all together, and the rule comes ten days late': { ...TOGETHER, delay: 10 },
  'all together, and sessions get five times shorter': { ...TOGETHER, lengthAfter: 0.2 },
  'all together, and there are four times the sessions': { ...TOGETHER, paceAfter: 4, sessionsADay: 1.5 },
  'all together, and a better model arrives': { ...TOGETHER, betterModel: true },
};

export const EFFECT: Record<string, World> = {
  'the miss ends': { effect: 0, looksDaily: true },
  'it falls by 90%': { effect: 0.1, looksDaily: true },
  'it falls by 75%': { effect: 0.25, looksDaily: true },
  'it ends, with all the noise together': { ...TOGETHER, effect: 0 },
  'it falls by 90%, with all the noise together': { ...TOGETHER, effect: 0.1 },
};

const BURST = 3;
const EXCHANGE: Exchange = { day: '', text: '' };

/** The day after the rule on which it first had the verdict, for the runs in which it ever did. */
export function daysUntil(verdict: Outcome['verdict'], world: World, runs: number, seed = 1): number[] {
  const random = new Random(seed);
  return Array.from({ length: runs }, () => run(verdict, world, random)).filter((day) => day !== undefined);
}

function run(verdict: Outcome['verdict'], world: World, random: Random): number | undefined {
  const { effect = 1, rate = 0.3, sessionsADay = 3, history = 42, watched = 84, spell, delay = 0 } = world;
  const [samples, sightings] = [[] as Sample[], [] as number[]];
  const phase = Math.floor(random.next() * (spell ?? 1));
  const luckOfSpell = () => (world.allOrNothing ? 3 * Number(random.next() < 1 / 3) : random.exponential());
  let [date, luck] = [Infinity, spell ? luckOfSpell() : 1];
  for (let day = 0; day <= date + watched; day++) {
    if (spell && day % spell === phase) luck = luckOfSpell();
    const isAfter = day > date;
    const today = rate * luck * (world.badDays ? random.exponential() : 1) * (isAfter ? effect : 1);
    const logging = 0.5 * (isAfter && world.loggingFades ? 0.5 ** ((day - date) / 7) : 1);
    const isNewModel = world.betterModel === true && day > date + 3;
    const pace = day % 7 < 5 ? sessionsADay * (isAfter ? (world.paceAfter ?? 1) : 1) : 0;
    for (let left = random.poisson(pace); left > 0; left--) {
      const length = (0.2 + 0.8 * random.exponential()) * (isAfter ? (world.lengthAfter ?? 1) : 1);
      const episodes = random.poisson(today * length * (isNewModel ? 0.1 : 1));
      const count = episodes * (world.badSessions ? 1 + random.poisson(2) : 1);
      const [model, exchanges] = [isNewModel ? 'new' : 'old', Array<Exchange>(count).fill(EXCHANGE)];
      samples.push({ key: '', day, lastDay: day, model, calls: Math.ceil(40 * length), exchanges });
      if (count > 0 && random.next() < logging) sightings.push(day);
    }
    if (date === Infinity && day >= history && (sightings.at(-BURST) ?? -Infinity) > day - 7) date = day + delay;
    // A day without sessions changes nothing.
    const looks = isAfter && ((world.looksDaily === true && pace > 0) || day === date + watched);
    if (looks && verdictFor(samples, sightings, date, world.hasGuard) === verdict) return day - date;
  }
  return undefined;
}

function verdictFor(samples: Sample[], sightings: number[], date: number, hasGuard = true): Outcome['verdict'] {
  const sides = sidesOf(samples, { date, sightings, others: [] });
  const logged = sightings.filter((day) => day > date).length;
  return verdictOn({ logged, replayed: hasGuard ? { instrument: 'attempts', ...sides } : 'no guard' }).verdict;
}

/** Park and Miller's generator. */
class Random {
  constructor(private state: number) {}

  next(): number {
    return (this.state = (this.state * 48_271) % 2_147_483_647) / 2_147_483_647;
  }

  exponential(): number {
    return -Math.log(this.next());
  }

  poisson(mean: number): number {
    let count = 0;
    for (let time = this.exponential(); time < mean; time += this.exponential()) count++;
    return count;
  }
}
