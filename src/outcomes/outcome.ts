// What is known of a mechanism's effect. All that comes out is plain data, and days are YYYY-MM-DD.
import type { Config } from '../config/read-config';
import type { Item } from '../harness/item';
import type { HistoryEvent } from '../history/history';
import type { MissLog } from '../misses/read-log';
import type { Project } from '../project/project';
import type { ReplayOptions } from '../replay/replay';
import type { TurnLink } from '../sessions/session';
import type { SessionIndex } from '../sessions/session-index';
import type { Interval } from '../statistics/rates';

export interface OutcomeSources {
  readonly project: Project;
  readonly config: Config;
  readonly items: readonly Pick<Item, 'id' | 'kind'>[];
  readonly log: MissLog;
  readonly events: readonly HistoryEvent[];
  readonly index: SessionIndex;
}

export interface OutcomeOptions extends ReplayOptions {
  /** How many of the latest exchanges each period lists. */
  readonly maxExchanges?: number;
}

/** One thing that was counted: a turn, a line of the miss log, or a line that links to a turn. */
export interface Exchange {
  readonly day: string;
  readonly text: string;
  readonly link?: TurnLink;
  readonly logLine?: number;
}

export interface Period {
  /** The first and the last day with a session or an exchange. Null where there is neither. */
  readonly from: string | null;
  readonly to: string | null;
  readonly count: number;
  readonly sessions: number;
  /** For each session. Null without sessions. */
  readonly rate: number | null;
  /** 95%, and wider where the exchanges come in clusters. */
  readonly interval: Interval | null;
  /** The latest first. */
  readonly exchanges: readonly Exchange[];
}

/**
 * `attempts` and `got-through` replay a guard: the first counts all that it catches, and the second leaves out what was
 * stopped. `log` is what people wrote down, `prompts` what they typed, and `commits` what they kept.
 */
export type Instrument = 'attempts' | 'got-through' | 'log' | 'prompts' | 'commits';

export interface Measure {
  readonly name: 'same-miss' | 'reruns' | 'own-fixes';
  readonly instrument: Instrument;
  /** What is counted, as a heading. */
  readonly label: string;
  readonly before: Period;
  readonly after: Period;
  /** What may have prompted the mechanism, and is kept out of `before`. */
  readonly setAside?: Period;
}

export interface Comparison<Verdict> {
  readonly item: string;
  readonly miss: number;
  readonly what: string;
  /** The day that divides the periods. */
  readonly date: string;
  readonly verdict: Verdict;
  /** One sentence. */
  readonly reason: string;
  /** Where it is too early: the least that is still needed, if the miss stays away. */
  readonly needed?: { readonly sessions: number; readonly weeks: number };
  /** Only where they changed. The most used first. */
  readonly models?: { readonly before: readonly string[]; readonly after: readonly string[] };
  /** The first is the same miss, by the best instrument that there is. */
  readonly measures: readonly Measure[];
}

export type Outcome = Comparison<'working' | 'not-working' | 'no-evidence' | 'too-early' | 'unmeasured'>;

/** `before` is the time with the item, and `after` the time without it. */
export type OutcomeWithout = Comparison<'came-back' | 'stayed-away' | 'no-evidence' | 'too-early' | 'unmeasured'>;

export type Judgement<Of extends Comparison<string>> = Pick<Of, 'verdict' | 'reason' | 'needed'>;
