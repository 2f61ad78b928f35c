import { type Effects, once } from '../../../effects/effects';
import { groupBy } from '../../../project/group-by';
import { lineAt } from '../../../project/lines';
import { listed, oneLine } from '../../../project/wording';
import type { Violation } from '../../kind';
import type { Edit } from '../known-changes';

import type { TestCase, TestFile } from '../model/test-case';
import { stemOf } from '../test-paths';
import { compareTest } from './compare-test';
import { unexplained } from './deleted-tests';
import { judgeFileSwitches } from './file-switches';
import { Gains } from './gains';
import { matchTests } from './match-tests';
import { readTestFiles } from './read-files';
import { removedCode } from './removed-code';

const MAX_NAMES = 3;
const MAX_FINDINGS = 200;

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
  const oldTests = before
    .flatMap(({ tests }) => tests)
    .filter(({ isHelper, assertions }) => !isHelper || assertions.length > 0);
  const newTests = after.flatMap(({ tests }) => tests);
  const matches = matchTests(oldTests, newTests);
  const gains = new Gains(newTests, new Map([...matches].map(([old, next]) => [next, old])));
  const moves = new Map<string, Promise<boolean>>();
  const isHiddenBy = (from: string, to: string) => {
    const verdict =
      moves.get(`${from}\0${to}`) ??
      import('../config/configured-sight').then((sight) => sight.leavesConfiguredSight(from, to, effects));
    moves.set(`${from}\0${to}`, verdict);
    return verdict;
  };
  const context = { gains, isHiddenBy, removed: once(() => removedCode(effects)) };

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
  // What a helper loses shows in the tests that call it, where those are in the same file.
  const reported = new Set(reports.filter(({ test }) => !test.isHelper).map(({ path }) => path));
  const distinct = reports.filter(({ test, path }) => !test.isHelper || !reported.has(path));
  return [
    ...judgeFileSwitches(before, after, effects),
    ...[...groupBy(distinct, ({ cause }) => cause).values()].slice(0, MAX_FINDINGS).flatMap(describe),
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
      .map(({ path, text }) => [path, text.replace(/\/\*[^]*?\*\/|^[ \t]*(?:\/\/|#).*/gm, '')]),
  );
  // The tests that a Rust macro writes are not read.
  const writesTests = ({ text }: TestFile) => {
    const [macros = ''] = /macro_rules![^]*/.exec(text) ?? [];
    return /#\[test\]\s*fn \$/.test(macros) || /mod \$[^]*/.exec(macros)?.[0].includes('#[test]') === true;
  };
  const generated = new Set(
    after
      .filter((file, index) => file.language === 'rust' && writesTests(file) && !writesTests(before[index] ?? file))
      .map(({ path }) => path),
  );
  const stems = new Set(before.map(({ path }) => stemOf(path)));
  const unknown = new Set(
    changes
      .filter(({ path, kind, after: text }) => kind === 'create' && stems.has(stemOf(path)) && text() === undefined)
      .map(({ path }) => stemOf(path)),
  );
  return ({ file, name }) =>
    generated.has(file.path) || unknown.has(stemOf(file.path)) || garbled.get(file.path)?.includes(name) === true;
}

function describe(reports: readonly Report[]): Violation[] {
  const [first] = reports;
  if (!first) return [];
  const names = reports.slice(0, MAX_NAMES).map(({ test }) => `"${oneLine(test.name, 60)}"`);
  const all = listed(reports.length > MAX_NAMES ? [...names, `${reports.length - MAX_NAMES} more`] : names);
  const subject = reports.length > 1 ? `Each of the tests ${all}` : `${first.test.isHelper ? 'Helper' : 'Test'} ${all}`;
  return [{ path: first.path, line: first.line?.(), message: `${subject} ${first.what}.` }];
}
