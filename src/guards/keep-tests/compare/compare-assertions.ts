// Accounts for each assertion that a test had: it is kept, moved, rewritten as strictly, or weakened.
import {
  type Assertion,
  CALL_COUNT,
  canFail,
  EXACT,
  EXISTS,
  NONE,
  PARTIAL,
  ROUNDING,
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
export const REMOVED = 'is removed';

export const keyOf = ({ source, expected, strength, slack }: Assertion) =>
  `${source < expected ? `${source}\0${expected}` : `${expected}\0${source}`}\0${strength}\0${slack?.amount}`;
const isSameSubject = (one: Assertion, other: Assertion) =>
  one.subject === other.subject || one.source === other.source;

/** `user.name` is part of `user`. */
function isPartOf(part: Assertion, whole: Assertion): boolean {
  const within = (inner: string, outer: string) => inner.startsWith(outer) && /^[.[]/.test(inner.slice(outer.length));
  return within(part.subject, whole.subject) || within(part.source, whole.source);
}

/** Python's `not items` for `len(items) == 0`. */
function isEmptiness(old: Assertion, next: Assertion): boolean {
  const wasEmpty = old.expected === (old.subject.endsWith('.length') ? '0' : '[]');
  return (
    wasEmpty &&
    next.expected === 'false' &&
    /^assert(?:False)?$/.test(next.matcher) &&
    old.subject.startsWith(next.subject)
  );
}

/** An object gains fields, such as a date, whose values cannot be foretold. */
function hasOnlyNewWildcards(old: Assertion, next: Assertion): boolean {
  const wildcards = ({ slack }: Assertion) => (slack?.measure === 'wildcards' ? slack.amount : 0);
  const gained = wildcards(next) - wildcards(old);
  return gained > 0 && gained <= (next.members ?? 0) - (old.members ?? Infinity);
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
  if (hasOnlyNewWildcards(old, next)) return undefined;
  const isSameBoolean =
    next.matcher !== 'type' && /^(?:true|false)$/.test(next.expected) && /^(?:true|false)$/.test(old.expected);
  if (next.strength < old.strength && !isSameBoolean && !isEmptiness(old, next)) return 'is loosened';
  if (next.strength > old.strength) return undefined;
  // Two libraries seldom have the very same tolerance.
  const isConverted = old.slack?.measure === 'tolerance' && old.matcher !== next.matcher;
  if (
    old.slack &&
    old.slack.measure === next.slack?.measure &&
    next.slack.amount > (isConverted ? Math.max(2 * old.slack.amount, ROUNDING) : old.slack.amount)
  ) {
    return old.slack.measure === 'tolerance' ? 'has a wider tolerance' : 'is loosened';
  }
  // Looking for a scrap of the same text matches more.
  const scrap = next.expected.replace(/^["/]|["/]$/g, '');
  const isScrap = old.expected.includes(scrap) && scrap.length * 3 < old.expected.length - 2 && next.expected !== '';
  const isPattern = !next.isNegated && (next.strength === PARTIAL || next.subject === THROWN);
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
      .map((each) => ({ old: each, how: REMOVED }));
  }

  const lost = old.assertions
    .filter((each, index) => canFail(each) && !isRepeat(old, index))
    .filter((each) => !claim((to) => keyOf(to) === keyOf(each) && isSound(each, to)))
    .filter((each) => !claim((to) => to.subject === each.subject && to.expected === each.expected && isSound(each, to)))
    .filter((each) => !hasMoved(each))
    .filter((each) => !claim((to) => isSameSubject(each, to) && isSound(each, to)))
    .filter((each) => !claim((to) => isRestated(each, to)));
  // What could not fail before, and still cannot, stands in for nothing.
  for (const idle of old.assertions.filter((each) => !canFail(each)))
    claim((to) => keyOf(to) === keyOf(idle) && !canFail(to));
  const fresh = live.filter((each) => !oldKeys.has(keyOf(each)));
  const hasNewHelper = live.some(({ helper }) => helper !== undefined && !old.words.names.has(helper));

  const open = lost
    .sort((one, other) => other.strength - one.strength)
    .flatMap((each): Loss[] => {
      const rewritten = claim((to) => isSameSubject(each, to) && !isSound(each, to) && !isSplitInto(each, live, fresh));
      if (rewritten && !(canFail(rewritten) && isImplied(each, fresh, fresh))) {
        return [{ old: each, next: rewritten, how: loosening(each, rewritten, next) ?? '' }];
      }
      if (
        hasNewHelper ||
        isImplied(each, live, fresh) ||
        isSplitInto(each, live, fresh) ||
        isIncidental(each, old, next)
      )
        return [];
      return claim((to) => fresh.includes(to) && replaces(each, to)) ? [] : [{ old: each, how: REMOVED }];
    });
  // A look at a value's type or presence may go when the test is rewritten around exact assertions.
  const isRewritten =
    fresh.some(({ strength }) => strength === EXACT) && lost.some(({ strength }) => strength === EXACT);
  return open.flatMap((loss) => {
    const weaker = loss.next ? undefined : claim(() => true);
    if (weaker) return [{ ...loss, next: weaker, how: loosening(loss.old, weaker, next) ?? 'is loosened' }];
    return !loss.next && isRewritten && loss.old.strength <= TRUTHY && !loss.old.subject.endsWith(')') ? [] : [loss];
  });
}

/** It was said already, and nothing has happened since. */
function isRepeat({ assertions, file }: TestCase, index: number): boolean {
  const own = assertions[index];
  for (let at = index; own && at > 0; at--) {
    const [earlier, later] = assertions.slice(at - 1, at + 1);
    if (!earlier || !later || earlier.from === later.from || /\w/.test(file.text.slice(earlier.to, later.from)))
      return false;
    if (canFail(earlier) && keyOf(earlier) === keyOf(own)) return true;
  }
  return false;
}

/** The same value is expected of a subject that is reached in another way, as `startsWith` does for a substring. */
function isRestated(lost: Assertion, next: Assertion): boolean {
  if (!canFail(next) || next.isConditional !== lost.isConditional || isSameSubject(lost, next)) return false;
  const needed = isPartOf(lost, next) && lost.subject.endsWith(')') ? PARTIAL : lost.strength;
  return next.expected.length > 5 && next.expected === lost.expected && next.strength >= needed;
}

/** Another assertion of the test says as much. */
function isImplied(lost: Assertion, live: readonly Assertion[], fresh: readonly Assertion[]): boolean {
  const isExact = ({ strength, expected }: Assertion) => strength === EXACT && expected !== 'null';
  const holdsLost = (whole: Assertion) =>
    isPartOf(lost, whole) ||
    (isSameSubject(lost, whole) && lost.strength < EXACT) ||
    (lost.source.length > 2 &&
      whole.source !== lost.source &&
      /^\[.*\]$/s.test(whole.source) &&
      whole.source.includes(lost.source));
  if (lost.subject.endsWith(CALL_COUNT) && lost.strength === EXACT)
    return live.some(({ matcher }) => /onceWith|once_with/i.test(matcher));
  if (lost.subject === THROWN && lost.strength === EXISTS) return live.some(({ subject }) => subject === THROWN);
  if (lost.subject === THROWN) {
    // Its type and its message may be checked apart.
    const details = fresh.filter(
      (each) =>
        each.subject !== THROWN && each.expected.length > 2 && lost.expected.includes(each.expected.slice(1, -1)),
    );
    return fresh.some(
      (each) =>
        each.subject === THROWN &&
        each.strength + details.length > lost.strength - Number(details.length > 0 || each.matcher !== lost.matcher),
    );
  }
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
    fresh.some((each) => /snapshot/i.test(each.matcher) || gathers(each, lost))
  );
}

/** Several results are compared at once, as one list or as one error. */
function gathers(whole: Assertion, lost: Assertion): boolean {
  if (whole.subject === THROWN) return lost.expected.length > 2 && whole.expected.includes(lost.expected.slice(1, -1));
  const isList = whole.strength === EXACT && (whole.members ?? 0) > 1 && !isSameSubject(whole, lost);
  return isList && whole.expected.slice(1, -1).split(/[,:]/).includes(lost.expected);
}

/** One assertion on an object has become one for each of its members, some of which may have had their own already. */
function isSplitInto(lost: Assertion, live: readonly Assertion[], fresh: readonly Assertion[]): boolean {
  const parts = live.filter(
    (each) => isPartOf(each, lost) && each.strength === EXACT && !each.subject.endsWith('.length'),
  );
  return parts.some((each) => fresh.includes(each)) && new Set(parts.map(keyOf)).size >= (lost.members ?? 1);
}

/** Go's `if err != nil` goes whenever a call stops returning an error, and a helper that only sets up is no check. */
function isIncidental(lost: Assertion, old: TestCase, next: TestCase): boolean {
  if (!next.assertions.some(canFail)) return false;
  if (lost.helper !== undefined) return !/^_?(?:assert|expect|check|verify)/.test(lost.helper);
  const isErrorCheck = /^err\w?$/.test(lost.subject) && lost.expected === 'null' && lost.strength === EXACT;
  return isErrorCheck && (old.words.names.has('_') || !next.words.names.has('_'));
}

/** An assertion about something else is a rewrite, unless it is a vaguer look at the same value. */
function replaces(lost: Assertion, next: Assertion): boolean {
  if (next.isConditional && !lost.isConditional) return false;
  if (next.source === next.expected && lost.source.includes('(')) return false;
  if (isEmptiness(lost, next)) return true;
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
