/** One thing that a reviewer reports. Its places and the rule that it names are looked for in its text. */
export interface Remark {
  readonly text: string;
  readonly hasPriority: boolean;
  /** The words that rank it, its own before its heading's. */
  readonly labels?: string;
}

const LEVEL =
  '(?:blockers?|blocking|non-blocking|critical|severe|major|minor|nit(?:pick)?s?|trivial|high|medium|moderate|low|important|must[- ]fix|should[- ]fix|errors?|warnings?|info|suggestions?)';

/** "High" and "error" are everyday words, so they count only where they stand as a label. */
const PRIORITY = new RegExp(
  [
    String.raw`(?<![\w/.-])P[0-4](?![\w/]|\.\w)`,
    String.raw`(?:^|[[(*|_:—–]| -|\. |\d )[^\p{L}\p{N}\n]{0,8}${LEVEL}(?: (?:issues?|findings?|problems?|bugs?))?[\x60 ]{0,2}(?:[\])*|_:(—–]|- |\.?$)`,
    String.raw`\b(?:severity|priority)\b[^\p{L}\p{N}\n]{1,8}(?:is )?(?:${LEVEL}|[0-4])\b`,
    String.raw`\b${LEVEL}[- ](?:severity|priority)\b`,
    String.raw`^[^\p{L}\p{N}\n]{0,8}(?:blocker|critical|major|minor|nit)\b`,
    String.raw`\b(?:a|one) (?:blocker|nit|(?:blocking|critical|major|minor) (?:issue|problem|bug))\b`,
  ].join('|'),
  'imu',
);

export function namesPriority(text: string): boolean {
  return PRIORITY.test(text);
}

export function labelsIn(text: string): string {
  return text.match(new RegExp(PRIORITY, 'gimu'))?.join(' ') ?? '';
}

/** Whether a heading says no more than how much the findings below it matter. */
export function isOnlyPriority(heading: string): boolean {
  const words = String.raw`\b(?:${LEVEL}|P[0-4]|severity|priority|issues?|findings?|problems?|bugs?)\b`;
  return namesPriority(heading) && !/\p{L}/u.test(heading.replace(new RegExp(words, 'gi'), ''));
}
