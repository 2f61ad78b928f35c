/** What each cue adds to the log-odds that a turn tells of a miss. A cue counts once, in whatever language. */
export const WEIGHTS = {
  /** "You didn't", "I told you", "I meant". */
  blame: 3.3,
  /** "From now on", "never". */
  standingRule: 3.3,
  /** "Still fails", "same error". */
  persistence: 2.9,
  /** "Doesn't work", "is missing". */
  malfunction: 2.1,
  /** A stack trace, a compiler's line or a failed job's log. */
  pastedFailure: 2.5,
  /** A bare "error" or "bug", which a new task may name too. */
  fault: 1.5,
  /** "I'm getting", "when I click". */
  observation: 1.2,
  /** Says what something does not do or have. */
  negation: 1.5,
  /** "But", "instead of". */
  contrast: 0.6,
  /** "Should be", "follow the existing pattern": how it ought to have been. */
  expectation: 1,
  /** "I mean", "the other way round". */
  clarification: 2.6,
  /** "Since your change", "it used to". */
  regression: 1.8,
  /** "Fix it", "investigate". */
  repair: 0.8,
  /** Neither asks nor orders: it only tells how things are. */
  statement: 1.2,
  /** Opens with "no" or "wait". */
  refusal: 3.3,
  /** "Don't", "revert". */
  prohibition: 0.3,
  /** "Hmm", "wtf", "are you sure". */
  displeasure: 1.5,
  /** The voice of a code review. */
  review: 2,
  /** Output of any kind. */
  pastedOutput: 0.9,
  /** Opens with "yes" or "great". */
  approval: -1.7,
  /** Opens with "add", "let's" or "can we". */
  newTask: -0.7,
  /** A slash command, or a plan or specification that is handed over whole. */
  brief: -4,
  /** Opens with a question that asks to know something. */
  inquiry: -1.2,
  /** The agent had said that it was done, or asked the person to try it. */
  afterClaim: 0.6,
  /** The agent had asked something or offered options, so that the turn is likely an answer. */
  afterQuestion: -1,
} as const;

/** The log-odds of a turn with no cue. */
export const BASE = -3.2;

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
