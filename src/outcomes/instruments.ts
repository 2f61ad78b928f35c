// Reads the sessions once, for every comparison that is then made.
import { fromSessions } from '../inbox/judged-sessions';
import type { Miss } from '../misses/entries';
import { withTurns } from '../sessions/read-sessions';
import { gotThrough, guardsOn, type GuardSight, sightsOf } from './attempts';
import type { Exchange, Instrument, Measure, OutcomeOptions, OutcomeSources } from './outcome';
import { ownFixesIn } from './own-fixes';
import { periodOf, type Sides } from './periods';
import { type Sample, samplesOf, withExchanges } from './samples';
import type { Replayed } from './verdict';

const KINDS: Record<Instrument, Pick<Measure, 'name' | 'label'>> = {
  attempts: { name: 'same-miss', label: 'Attempts, by replay' },
  'got-through': { name: 'same-miss', label: 'Got through, by replay' },
  log: { name: 'same-miss', label: 'Logged by hand' },
  prompts: { name: 'reruns', label: 'Reruns, for any reason' },
  commits: { name: 'own-fixes', label: "People's own fixes, for any reason" },
};

export type Divide = (samples: readonly Sample[]) => Sides;

export class Instruments {
  private readonly kinds: ReadonlyMap<string, string>;
  /** Many mechanisms share a date, and these measures are the same for all of them. */
  private readonly general = new Map<string, Measure[]>();

  private constructor(
    private readonly sources: OutcomeSources,
    private readonly limit: number | undefined,
    readonly samples: readonly Sample[],
    readonly sights: ReadonlyMap<string, GuardSight>,
    private readonly wider: readonly (readonly [Instrument, readonly Sample[]])[],
  ) {
    this.kinds = new Map(sources.items.map(({ id, kind }) => [id, kind]));
  }

  static async read(sources: OutcomeSources, misses: readonly Miss[], options: OutcomeOptions): Promise<Instruments> {
    const sessions = withTurns(sources.index);
    const samples = samplesOf(sessions);
    const sights = await sightsOf(sources, sessions, misses, options);
    const reruns = (await fromSessions(sources.project, sessions))
      .filter(({ source }) => source === 'repeat' || source === 'correction')
      .map(({ date, what, link }) => ({ day: date, text: what, link }));
    const fixes = await ownFixesIn(sources.project, sessions, options.signal);
    return new Instruments(sources, options.maxExchanges, samples, sights, [
      ['prompts', withExchanges(samples, reruns)],
      // Where git cannot be asked, no session is measured.
      ['commits', fixes ? withExchanges(samples, fixes) : []],
    ]);
  }

  /** What can refuse a call is judged by what gets through, and what only asks by what the agent tries. */
  instrumentFor(item: string): Replayed['instrument'] {
    const canRefuse = this.sources.config.guards.has(item) || this.kinds.get(item) === 'hook';
    return canRefuse ? 'got-through' : 'attempts';
  }

  /** The miss on both sides, or why it cannot be replayed. */
  replayed(miss: Miss, item: string, divide: Divide): Replayed | string {
    if (this.sources.config.checks.has(item)) return 'a check cannot be run on past sessions';
    const guards = this.sights.has(item) ? [item] : guardsOn(this.sources, miss);
    const sights = guards.flatMap((id) => this.sights.get(id) ?? []);
    if (sights.length === 0) return 'its row has no guard to replay';
    const seen = this.samples.filter(({ key, calls }) => calls > 0 && !sights.some(({ blind }) => blind.has(key)));
    if (seen.length === 0) return 'this clone has no session to replay';
    const instrument = this.instrumentFor(item);
    const exchanges = sights
      .flatMap(({ attempts }) => (instrument === 'attempts' ? attempts : attempts.filter(gotThrough)))
      .map(({ day, text, link }) => ({ day, text, link }));
    return { instrument, ...divide(withExchanges(seen, exchanges)) };
  }

  measure(instrument: Instrument, sides: Sides, loose: Partial<Record<keyof Sides, Exchange[]>> = {}): Measure {
    const period = (side: keyof Sides) => periodOf(sides[side] ?? [], this.limit, loose[side]);
    const periods = { before: period('before'), after: period('after') };
    return { ...KINDS[instrument], instrument, ...periods, ...(sides.setAside && { setAside: period('setAside') }) };
  }

  /** Those that are about all the work, and not about one miss. `key` names the division. */
  widerMeasures(key: string, divide: Divide): Measure[] {
    const measures =
      this.general.get(key) ?? this.wider.map(([instrument, samples]) => this.measure(instrument, divide(samples)));
    this.general.set(key, measures);
    return measures;
  }
}
