import path from 'node:path';
import type { Effects } from '../../../effects/effects';
import { groupBy } from '../../../project/group-by';
import { languageOf } from '../../../syntax/parse';
import { canFail, type TestCase } from '../model/test-case';
import { leavesSight, mayHoldTests } from '../test-paths';
import { keyOf } from './compare-assertions';
import { type Comparison, isOff } from './compare-test';
import { shareIn } from './match-tests';
import { readTestFiles } from './read-files';

const MAX_NEIGHBOURS = 100;
const MAX_PARSED = 5;

/** Of the tests that have no successor, those that nothing accounts for. */
export async function unexplained(
  gone: readonly TestCase[],
  survivors: readonly TestCase[],
  context: Comparison,
  effects: Effects,
): Promise<TestCase[]> {
  const { gains, removed } = context;
  const isDuplicate = duplicateFinder(survivors);
  const left = gone.filter((test) => {
    const assertions = test.assertions.filter(canFail);
    const isSpread = assertions.length > 0 && assertions.every((each) => gains.claim(each));
    const isPlaceholder = assertions.length === 0 && (test.assertions.length > 0 || !test.body.includes('('));
    return (
      !test.isHelper && !isOff(test) && !isPlaceholder && !isSpread && !gains.hasTabled(test) && !isDuplicate(test)
    );
  });
  if (left.length === 0) return [];
  const code = await removed();
  const live = left.filter((test) => !code.isTestedBy(test));
  if (live.length === 0) return [];
  const isElsewhere = duplicateFinder(await neighboursOf(live, effects));
  return live.filter((test) => !isElsewhere(test));
}

/** A duplicate asserts the same, after the same steps, as a test that stays. */
function duplicateFinder(survivors: readonly TestCase[]): (test: TestCase) => boolean {
  const running = survivors.filter((test) => !test.isHelper && !isOff(test));
  const holders = groupBy(
    running.flatMap((test) =>
      [test.body, ...new Set(test.assertions.filter(canFail).map(keyOf))].map((key) => ({ key, test })),
    ),
    ({ key }) => key,
  );
  return (test) => {
    const keys = new Set(test.assertions.filter(canFail).map(keyOf));
    const rows = new Set(test.table.rows.map(({ text }) => text));
    const [first = test.body] = keys;
    return (holders.get(first) ?? [])
      .slice(0, MAX_NEIGHBOURS)
      .some(
        ({ test: other }) =>
          !leavesSight(test.file.path, other.file.path) &&
          shareIn(keys, new Set(other.assertions.filter(canFail).map(keyOf))) === 1 &&
          shareIn(rows, new Set(other.table.rows.map(({ text }) => text))) === 1 &&
          shareIn(test.words.values, other.words.values) === 1 &&
          shareIn(test.words.names, other.words.names) === 1,
      );
  };
}

/** The tests of unchanged files nearby that repeat a deleted test's first assertion. */
async function neighboursOf(tests: readonly TestCase[], { files, read, changes }: Effects): Promise<TestCase[]> {
  const changed = new Set(changes.map((change) => change.path));
  const squeeze = (text: string) => text.replace(/[\s'";]/g, '');
  const quotes = tests
    .slice(0, MAX_NEIGHBOURS)
    .map(({ file, name, assertions: [first] }) => squeeze(first ? file.text.slice(first.from, first.to) : name));
  const home = tests[0]?.file.path ?? '';
  const distance = (file: string) => path.posix.relative(home, file).split('/').length;
  const nearby = (await files())
    .filter((file) => !changed.has(file) && mayHoldTests(file) && languageOf(file) === languageOf(home))
    .map((file) => ({ file, steps: distance(file) }))
    .sort((one, other) => one.steps - other.steps)
    .slice(0, MAX_NEIGHBOURS)
    .map(({ file }) => ({ path: file, text: read(file) ?? '' }))
    .filter(({ text }) => {
      const plain = squeeze(text);
      return quotes.some((quote) => plain.includes(quote));
    });
  return (await readTestFiles(nearby.slice(0, MAX_PARSED))).flatMap((file) => file.tests);
}
