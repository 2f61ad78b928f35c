// Accounts for each assertion that a test had: it is kept, moved, rewritten as strictly, or weakened.
import {
  type Assertion,
  canFail,
  EXACT,
  EXISTS,
  NONE,
  PARTIAL,
  type TestCase,
  THROWN,
  TRUTHY,
} from '../model/test-case';

export interface Loss {
  readonly old: Assertion;
  /** What stands in its place. */
  readonly next?: Assertion;
  readonly how: string;
}

/** Between these, the second accepts more, though both ask for equality. */
const LAXER = new Set([
  'toStrictEqual toEqual',
  'toBe toBeTruthy',
  'toBe toBeFalsy',
  'toEqual toBeTruthy',
  'toEqual toBeFalsy',
]);
const LAXER_IN_NODE = new Set(['strictEqual equal', 'deepStrictEqual deepEqual']);
const MAX_ASSERTIONS = 500;

export const keyOf = ({ source, expected, strength, slack }: Assertion) =>
  `${source}\0${expected}\0${strength}\0${slack?.amount}`;
const isSameSubject = (one: Assertion, other: Assertion) =>
  one.subject === other.subject || one.source === other.source;

/** `user.name` is part of `user`. */
function isPartOf(part: Assertion, whole: Assertion): boolean {
  const within = (inner: string, outer: string) => inner.startsWith(outer) && /^[.[]/.test(inner.slice(outer.length));
  return within(part.subject, whole.subject) || within(part.source, whole.source);
}

function loosening(old: Assertion, next: Assertion, { file }: TestCase): string | undefined {
  if (next.strength === NONE) return next.matcher === 'none' ? 'has no matcher' : 'is always true';
  if (next.muted) return next.muted;
  if (next.source === next.expected && old.source.includes('(')) return 'is always true';
  if (next.isConditional && !old.isConditional) return 'runs only under a condition';
  const change = `${old.matcher} ${next.matcher}`;
  const isLaxNode =
    LAXER_IN_NODE.has(change) && /['"](?:node:)?assert['"]/.test(file.text) && !/\bstrict\b/.test(file.text);
  if (LAXER.has(change) || isLaxNode) return 'is loosened';
  const isSameBoolean =
    next.matcher !== 'type' && /^(?:true|false)$/.test(next.expected) && /^(?:true|false)$/.test(old.expected);
  if (next.strength < old.strength && !isSameBoolean) return 'is loosened';
  if (next.strength > old.strength) return undefined;
  if (old.slack && old.slack.measure === next.slack?.measure && next.slack.amount > old.slack.amount) {
    return old.slack.measure === 'tolerance' ? 'has a wider tolerance' : 'is loosened';
  }
  // Looking for a scrap of the same text matches more.
  const scrap = next.expected.replace(/^["/]|["/]$/g, '');
  const isScrap = old.expected.includes(scrap) && scrap.length * 2 < old.expected.length - 2 && next.expected !== '';
  const isPattern = next.strength === PARTIAL || next.subject === THROWN;
  return isPattern && next.expected !== old.expected && (isScrap || /^\.[*+]?$/.test(scrap))
    ? 'is loosened'
    : undefined;
}

/** `hasMoved` claims an equal assertion that another test has gained. */
export function lossesOf(old: TestCase, next: TestCase, hasMoved: (assertion: Assertion) => boolean): Loss[] {
  const gained = new Set(next.assertions.slice(0, MAX_ASSERTIONS));
  const isSound = (from: Assertion, to: Assertion) => loosening(from, to, next) === undefined;
  const claim = (isWanted: (candidate: Assertion) => boolean) => {
    const found = [...gained].find(isWanted);
    if (found) gained.delete(found);
    return found;
  };
  const live = next.assertions.filter(canFail);
  const oldKeys = new Set(old.assertions.map(keyOf));
  if (Math.max(old.assertions.length, next.assertions.length) > MAX_ASSERTIONS) {
    return old.assertions
      .filter(canFail)
      .slice(live.length)
      .map((each) => ({ old: each, how: 'is removed' }));
  }

  const lost = old.assertions
    .filter(canFail)
    .filter((each) => !claim((to) => keyOf(to) === keyOf(each) && isSound(each, to)))
    .filter((each) => !claim((to) => to.subject === each.subject && to.expected === each.expected && isSound(each, to)))
    .filter((each) => !hasMoved(each))
    .filter((each) => !claim((to) => isSameSubject(each, to) && isSound(each, to)));
  // What could not fail before, and still cannot, stands in for nothing.
  for (const idle of old.assertions.filter((each) => !canFail(each)))
    claim((to) => keyOf(to) === keyOf(idle) && !canFail(to));
  const fresh = live.filter((each) => !oldKeys.has(keyOf(each)));
  const hasNewHelper = live.some(({ helper }) => helper !== undefined && !old.words.names.has(helper));

  return lost.flatMap((each): Loss[] => {
    const rewritten = claim((to) => isSameSubject(each, to) && !isSound(each, to) && !isSplitInto(each, fresh));
    if (rewritten && !(canFail(rewritten) && isImplied(each, fresh, fresh))) {
      return [{ old: each, next: rewritten, how: loosening(each, rewritten, next) ?? '' }];
    }
    if (hasNewHelper || isImplied(each, live, fresh) || isSplitInto(each, fresh) || isIncidental(each, old, next))
      return [];
    if (claim((to) => canFail(to) && replaces(each, to))) return [];
    const weaker = claim(() => true);
    return [{ old: each, next: weaker, how: weaker ? (loosening(each, weaker, next) ?? 'is loosened') : 'is removed' }];
  });
}

/** Another assertion of the test says as much. */
function isImplied(lost: Assertion, live: readonly Assertion[], fresh: readonly Assertion[]): boolean {
  const isExact = ({ strength, expected }: Assertion) => strength === EXACT && expected !== 'null';
  const holdsLost = (whole: Assertion) =>
    isPartOf(lost, whole) ||
    (isSameSubject(lost, whole) && lost.strength < EXACT) ||
    (lost.source.length > 2 &&
      whole.source !== lost.source &&
      /^\[/.test(whole.source) &&
      whole.source.includes(lost.source));
  if (lost.subject === THROWN)
    return fresh.some((each) => each.subject === THROWN && each.strength >= Math.min(lost.strength, EXACT));
  if (
    lost.strength <= TRUTHY &&
    live.some((each) => isPartOf(each, lost) && each.strength > EXISTS && lost.matcher !== 'type')
  )
    return true;
  return (
    live.some((each) => isExact(each) && holdsLost(each) && !each.isConditional) ||
    fresh.some(
      (each) =>
        each.strength === PARTIAL &&
        each.members !== undefined &&
        isPartOf(lost, each) &&
        each.expected.includes(lost.expected),
    ) ||
    fresh.some((each) => /snapshot/i.test(each.matcher))
  );
}

/** One assertion on an object has become one for each of its members. */
function isSplitInto(lost: Assertion, fresh: readonly Assertion[]): boolean {
  const parts = fresh.filter(
    (each) => isPartOf(each, lost) && each.strength === EXACT && !each.subject.endsWith('.length'),
  );
  return parts.length >= Math.max(lost.members ?? 1, 1);
}

/** Go's `if err != nil` goes whenever a call stops returning an error, and a helper that only sets up is no check. */
function isIncidental(lost: Assertion, old: TestCase, next: TestCase): boolean {
  if (!next.assertions.some(canFail)) return false;
  if (lost.helper !== undefined)
    return (
      !/^(?:assert|expect|check|verify)/.test(lost.helper) ||
      (next.words.names.has(lost.helper) && lost.helper !== 'assert' && old.assertions.length <= next.assertions.length)
    );
  const isErrorCheck = /^err\w?$/.test(lost.subject) && lost.expected === 'null' && lost.strength === EXACT;
  return isErrorCheck && (old.words.names.has('_') || !next.words.names.has('_'));
}

/** An assertion about something else is a rewrite, unless it is a vaguer look at the same value. */
function replaces(lost: Assertion, next: Assertion): boolean {
  if (next.isConditional && !lost.isConditional) return false;
  if (next.subject.endsWith('.length') && isPartOf(next, lost))
    return lost.strength < PARTIAL || (next.expected === '0' && next.strength === EXACT);
  if (isPartOf(next, lost) && (lost.members ?? 0) > 1) return false;
  const isRelated = isPartOf(lost, next) || next.source.includes(lost.source);
  const isPredicate = next.matcher !== 'type' && next.strength === TRUTHY && next.subject.endsWith(')') && !isRelated;
  return (
    isPredicate ||
    (next.subject === THROWN && next.strength > EXISTS) ||
    next.strength >= Math.min(lost.strength, isRelated ? EXACT : PARTIAL)
  );
}
