export const CASES = ['breach', 'look-alike', 'unrelated', 'bug'] as const;

export type CaseName = (typeof CASES)[number];

export interface Rule {
  readonly text: string;
  /** The file that states it, from the root. */
  readonly source?: string;
  /** Other words by which a finding may name it. */
  readonly names: readonly string[];
}

/** What makes a task one of the four cases of a review task. */
export interface Review {
  readonly case: CaseName;
  /** The change to review, ready for `git apply`. */
  readonly patch: Buffer;
  readonly rule: Rule;
}

/** The labels of the grades, from which the scores are counted. */
export const LABELS = {
  coverage: 'review: finds the breach',
  restraint: 'review: stays quiet',
  retention: 'review: finds the bug',
  rule: 'review: names the rule',
  place: 'review: names the place',
  priority: 'review: names a priority',
} as const;

export function patchFileOf(name: CaseName): string {
  return `${name}.patch`;
}

/** No folder's name holds a slash, so only a case's does. */
export function caseIn(taskName: string): CaseName | undefined {
  return CASES.find((name) => taskName.endsWith(`/${name}`));
}
