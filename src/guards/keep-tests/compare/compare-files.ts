import { type Effects, once } from '../../../effects/effects';
import { lineAt } from '../../../project/lines';
import { counted, listed, oneLine } from '../../../project/wording';
import type { Violation } from '../../kind';
import type { Edit } from '../known-changes';
import { defaultRuns } from '../model/property-runs';
import type { TestCase, TestFile } from '../model/test-case';
import { stemOf } from '../test-paths';
import { compareTest } from './compare-test';
import { unexplained } from './deleted-tests';
import { Gains } from './gains';
import { groupBy, matchTests } from './match-tests';
import { readTestFiles } from './read-files';
import { removedCode } from './removed-code';

const MAX_NAMES = 3;

interface Report {
  readonly test: TestCase;
  readonly path: string;
  readonly line?: () => number;
  readonly what: string;
  /** Tests that one edit hits are reported together. */
  readonly cause: string;
}

export async function compareFiles(edits: readonly Edit[], effects: Effects): Promise<Violation[]> {
  const before = await readTestFiles(edits.map(({ path, before: text }) => ({ path, text })));
  const after = await readTestFiles(edits.map(({ path, after: text }) => ({ path, text })));
  const [oldTests, newTests] = [before.flatMap(({ tests }) => tests), after.flatMap(({ tests }) => tests)];
  const matches = matchTests(oldTests, newTests);
  const gains = new Gains(newTests, new Map([...matches].map(([old, next]) => [next, old])));
  const context = { gains, removed: once(() => removedCode(effects)) };

  const reports: Report[] = [];
  for (const [old, next] of matches) {
    const weakening = await compareTest(old, next, context);
    if (!weakening) continue;
    const { what, from = next.from } = weakening;
    const { path, text } = next.file;
    const cause = `${path} ${what} ${old.file.path === path ? from : ''}`;
    reports.push({ test: old, path, line: () => lineAt(text, from), what, cause });
  }
  const isUnread = unreadTests(before, after, effects);
  const gone = oldTests.filter((test) => !matches.has(test) && !isUnread(test));
  for (const test of await unexplained(gone, newTests, context, effects)) {
    reports.push({ test, path: test.file.path, what: 'is deleted', cause: test.file.path });
  }
  const focus = newFocus(before, after);
  return [
    ...focus,
    ...fewerSharedRuns(before, after),
    ...[...groupBy(reports, ({ cause }) => cause).values()].flatMap(describe),
  ];
}

/** A test may seem gone only because its new text does not parse, or because it moved to a file that cannot be read. */
function unreadTests(
  before: readonly TestFile[],
  after: readonly TestFile[],
  { changes }: Effects,
): (test: TestCase) => boolean {
  const garbled = new Map(
    after
      .filter((file, index) => file.syntaxErrors > (before[index]?.syntaxErrors ?? 0))
      .map(({ path, text }) => [path, text.replace(/\/\*[^]*?\*\/|^\s*(?:\/\/|#).*/gm, '')]),
  );
  const stems = new Set(before.map(({ path }) => stemOf(path)));
  const unknown = new Set(
    changes
      .filter(({ path, kind, after: text }) => kind === 'create' && stems.has(stemOf(path)) && text() === undefined)
      .map(({ path }) => stemOf(path)),
  );
  return ({ file, name }) => unknown.has(stemOf(file.path)) || garbled.get(file.path)?.includes(name) === true;
}

function describe(reports: readonly Report[]): Violation[] {
  const [first] = reports;
  if (!first) return [];
  const names = reports.slice(0, MAX_NAMES).map(({ test }) => `"${oneLine(test.name, 60)}"`);
  const all = listed(reports.length > MAX_NAMES ? [...names, `${reports.length - MAX_NAMES} more`] : names);
  const subject = reports.length > 1 ? `Each of the tests ${all}` : `${first.test.isHelper ? 'Helper' : 'Test'} ${all}`;
  return [{ path: first.path, line: first.line?.(), message: `${subject} ${first.what}.` }];
}

function newFocus(before: readonly TestFile[], after: readonly TestFile[]): Violation[] {
  const had = before.flatMap(({ focused }) => focused.map(({ name }) => name));
  const found = after.flatMap(({ path, text, focused }) => focused.map((each) => ({ ...each, path, text })));
  if (found.length <= had.length) return [];
  return found
    .filter(({ name }) => !had.includes(name))
    .map(({ path, text, name, from }) => ({
      path,
      line: lineAt(text, from),
      message: `"${oneLine(name, 60)}" is marked only, so the other tests do not run.`,
    }));
}

/** A set-up file's count holds for tests in other files. */
function fewerSharedRuns(before: readonly TestFile[], after: readonly TestFile[]): Violation[] {
  return after.flatMap(({ path, text, runs, tests }, index) => {
    const from = before[index]?.runs ?? defaultRuns(text);
    if (runs === undefined || from === undefined || runs >= from || tests.some(({ isHelper }) => !isHelper)) return [];
    return [{ path, message: `Property tests run ${counted(runs, 'time')}, down from ${from}.` }];
  });
}
