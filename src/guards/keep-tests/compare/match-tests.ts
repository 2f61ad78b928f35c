import { groupBy } from '../../../project/group-by';
import type { TestCase } from '../model/test-case';

const MIN_LIKENESS = 0.5;
/** Keeps the search for renamed tests bounded in a huge change. */
const MAX_PAIRS = 250_000;

/** Surest first. */
const IDENTITIES: ((test: TestCase) => string)[] = [
  ({ file, suite, name, body }) => `${file.path}\0${suite}\0${name}\0${body}`,
  ({ file, name, body }) => `${file.path}\0${name}\0${body}`,
  ({ name, body }) => `${name}\0${body}`,
  ({ file, suite, name }) => `${file.path}\0${suite}\0${name}`,
  ({ body, file, from }) => body || `${file.path}\0${from}`,
];

/** What each test became, through moves, renames and edits. */
export function matchTests(before: readonly TestCase[], after: readonly TestCase[]): Map<TestCase, TestCase> {
  const matches = new Map<TestCase, TestCase>();
  const free = new Set(after);
  for (const identityOf of IDENTITIES) {
    const waiting = groupBy([...free].reverse(), identityOf);
    for (const test of before) {
      const same = matches.has(test) ? undefined : waiting.get(identityOf(test))?.pop();
      if (same && free.delete(same)) matches.set(test, same);
    }
  }
  const unmatched = before.filter((test) => !matches.has(test) && !test.isHelper);
  const candidates = [...free].filter(({ isHelper }) => !isHelper);
  const pairs = unmatched
    .slice(0, MAX_PAIRS / Math.max(candidates.length, 1))
    .flatMap((old) => candidates.map((next) => ({ old, next, score: likeness(old, next) })))
    .filter(({ score }) => score >= MIN_LIKENESS)
    .sort((one, other) => other.score - one.score);
  for (const { old, next } of pairs) if (!matches.has(old) && free.delete(next)) matches.set(old, next);
  return matches;
}

/** The share of the first set that the second has too. */
export function shareIn(some: ReadonlySet<string>, all: ReadonlySet<string>): number {
  return some.size === 0 ? 1 : [...some].filter((word) => all.has(word)).length / some.size;
}

const titleWords = ({ name }: TestCase) =>
  new Set(
    name
      .match(/[A-Z]?[a-z]+|\d+/g)
      ?.map((word) => word.toLowerCase())
      .filter((word) => word !== 'test'),
  );

function likeness(old: TestCase, next: TestCase): number {
  const mutual = (one: ReadonlySet<string>, other: ReadonlySet<string>) =>
    (shareIn(one, other) + shareIn(other, one)) / 2;
  const [names, values] = [mutual(old.words.names, next.words.names), mutual(old.words.values, next.words.values)];
  const title = old.name === next.name ? 2 : mutual(titleWords(old), titleWords(next));
  return 0.3 * names + 0.4 * values + 0.3 * title;
}
