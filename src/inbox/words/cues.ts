/** What each cue adds to the log-odds that a turn tells of a miss. A cue counts once, in whatever language. */
export const WEIGHTS = {
  /** "You didn't", "I told you", "I meant". */
  blame: 3.1,
  /** "From now on", "never". */
  standingRule: 3,
  /** "Still fails", "same error". */
  persistence: 2.5,
  /** "Doesn't work", "is missing". */
  malfunction: 2.3,
  /** A stack trace, a compiler's line or a failed job's log. */
  pastedFailure: 2.4,
  /** A bare "error" or "bug", which a new task may name too. */
  fault: 1.4,
  /** "I'm getting", "when I click". */
  observation: 1.3,
  /** Says what something does not do or have. */
  negation: 1.2,
  /** "But", "instead of", "should be". */
  contrast: 0.5,
  /** Opens with "no" or "wait". */
  refusal: 2.8,
  /** "Don't", "revert". */
  prohibition: 0.8,
  /** "Hmm", "wtf", "are you sure". */
  displeasure: 1.1,
  /** The voice of a code review. */
  review: 1.6,
  /** Output of any kind. */
  pastedOutput: 0.7,
  /** Opens with "yes" or "great". */
  approval: -1.3,
  /** Opens with "add", "let's" or "can we". */
  newTask: -0.8,
  /** Opens with a question that asks to know something. */
  inquiry: -1.2,
  /** The agent had said that it was done, or asked the person to try it. */
  afterClaim: 0.7,
  /** The agent had asked something or offered options, so that the turn is likely an answer. */
  afterQuestion: -0.8,
} as const;

/** The log-odds of a turn with no cue. */
export const BASE = -2.7;

export type Cue = keyof typeof WEIGHTS;

/** Patterns for text in lower case, without apostrophes, and with "does not" as "doesnt". */
export interface Language {
  /** A quick test that spares other turns its patterns. */
  readonly mayBeIn: RegExp;
  /** What names a fault without reporting one: conditions, aims, and news that it is gone. */
  readonly asides?: RegExp;
  readonly cues: Partial<Record<Cue, RegExp>>;
}

export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}

/** Any of them, as whole words. */
export function wordsLike(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(`\\b(?:${anyOf(...patterns).source})\\b`);
}
