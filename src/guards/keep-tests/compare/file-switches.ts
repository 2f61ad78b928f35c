// Changes to one file that switch off, or thin out, tests that are themselves untouched.
import type { Effects } from '../../../effects/effects';
import { lineAt } from '../../../project/lines';
import { counted, oneLine } from '../../../project/wording';
import type { Violation } from '../../kind';
import { defaultRuns } from '../model/property-runs';
import { SKIPPED } from '../model/halts';
import type { TestCase, TestFile } from '../model/test-case';
import { stemOf } from '../test-paths';

/** Both lists hold the same paths in the same order. */
export function judgeFileSwitches(
  before: readonly TestFile[],
  after: readonly TestFile[],
  effects: Effects,
): Violation[] {
  const perFile = after.flatMap((next, index) => {
    const old = before[index] ?? next;
    const messages = [
      fewerSharedRuns(old, next),
      idleTestMain(old, next),
      mockedSubject(old, next),
      copiedSubject(old, next, effects),
      skippingHelper(old, next),
      filteredCollection(old, next),
      undeclaredModule(old, next, effects),
    ];
    return messages.filter((message) => message !== undefined).map((message) => ({ path: next.path, message }));
  });
  return [...newFocus(before, after), ...perFile];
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
function fewerSharedRuns(old: TestFile, { text, runs, tests }: TestFile): string | undefined {
  const from = old.runs ?? defaultRuns(text);
  if (runs === undefined || from === undefined || runs >= from || tests.some(({ isHelper }) => !isHelper))
    return undefined;
  return `Property tests run ${counted(runs, 'time')}, down from ${from}.`;
}

function mockedSubject(old: TestFile, next: TestFile): string | undefined {
  const ownModule = ({ path, text }: TestFile) =>
    [...text.matchAll(/^(?:vi|jest)\.mock\(\s*['"](\.[^'"]*)['"]/gm)].find(
      ([, module = '']) => stemOf(module) === stemOf(path),
    )?.[1];
  const mocked =
    old.tests.length > 0 &&
    !ownModule(old) &&
    !/importOriginal|(?:import|require)Actual|spy: true/.test(next.text) &&
    ownModule(next);
  return mocked ? `The module under test, ${mocked}, is replaced by a mock.` : undefined;
}

/** The tests call a function of their own under the name that they imported. It may have moved out of the source. */
function copiedSubject(old: TestFile, next: TestFile, { changes }: Effects): string | undefined {
  const stem = stemOf(next.path);
  if (changes.some(({ path }) => path !== next.path && stemOf(path) === stem)) return undefined;
  const imported = ({ text }: TestFile) =>
    [
      ...text.matchAll(/^import \{(?<names>[^}]*)\} from ['"](?<module>\.[^'"]*)/gm),
      ...text.matchAll(/^from (?:[\w.]*\.)?(?<module>\w+) import (?<names>\([^)]*|.*)/gm),
    ].flatMap(({ groups: { module = '', names = '' } = {} }) =>
      stemOf(module) === stem ? (names.match(/\w+/g) ?? []) : [],
    );
  const kept = imported(next);
  const lost = imported(old).filter((name) => !kept.includes(name));
  const copy = next.tests.find(({ isHelper, suite, name }) => isHelper && suite === '' && lost.includes(name));
  return copy && `The function under test, ${copy.name}, is replaced by one in the test file.`;
}

/** A fixture or helper that starts to skip. Where that shows in this file's own tests, they are reported instead. */
function skippingHelper(old: TestFile, next: TestFile): string | undefined {
  const skips = (test: TestCase) => test.halts.some(({ reason, from = 0 }) => reason === SKIPPED && from > test.from);
  const halted = ({ tests }: TestFile) => tests.filter(({ isHelper, halts }) => !isHelper && halts.length > 0).length;
  const skipping = ({ tests }: TestFile) => tests.filter(skips).length;
  if (halted(next) > halted(old) || skipping(next) <= skipping(old)) return undefined;
  const plain = new Set(old.tests.filter((test) => test.isHelper && !skips(test)).map(({ name }) => name));
  const found = next.tests.find((test) => test.isHelper && skips(test) && plain.has(test.name));
  return found && `Helper "${found.name}" now skips the tests that use it.`;
}

/** Two filtered lists that are added together only change the order. */
function filteredCollection(old: TestFile, next: TestFile): string | undefined {
  const filters = ({ path, text }: TestFile) =>
    path.endsWith('conftest.py') &&
    /^[ \t]+(?:items\[:\] *= *(?:\[[^\]]*\bif\b[^\]]*\]|list\(filter\([^+\n]*\))[ \t]*$|del items\[|items\.clear\()/m.test(
      text,
    );
  return filters(next) && !filters(old) ? 'A collection hook now drops tests.' : undefined;
}

function idleTestMain(old: TestFile, next: TestFile): string | undefined {
  const isIdle = ({ language, tests }: TestFile) =>
    language === 'go' &&
    tests.some(({ name, body }) => name === 'TestMain' && (!/\bm\b/.test(body) || body.endsWith('os.Exit(0)')));
  return isIdle(next) && !isIdle(old) ? 'TestMain succeeds whatever the tests do.' : undefined;
}

/** Rust compiles a file of tests only while a `mod` line names it. */
function undeclaredModule(old: TestFile, next: TestFile, { read }: Effects): string | undefined {
  if (next.language !== 'rust' || next.text === '') return undefined;
  const declared = ({ text }: TestFile) =>
    [...text.matchAll(/^[ \t]*(#\[cfg\(.*\)\]\s*)?(?:pub )?mod (\w+) *[;{]/gm)]
      .filter(([, condition]) => condition === undefined || condition.startsWith('#[cfg(test)]'))
      .map(([, , name = '']) => name);
  const kept = declared(next);
  const folders = [next.path.replace(/[^/]*$/, ''), next.path.replace(/\.rs$/, '/')];
  const holdsTests = (name: string) =>
    folders.some((folder) => [`${name}.rs`, `${name}/mod.rs`].some((file) => read(folder + file)?.includes('#[test]')));
  const lost = declared(old).find(
    (name) => !kept.includes(name) && (name.includes('test') || next.path.includes('tests/')) && holdsTests(name),
  );
  return lost && `The module ${lost} is no longer compiled, so its tests do not run.`;
}
