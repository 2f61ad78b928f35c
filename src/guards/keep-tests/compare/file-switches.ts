// Changes to one file that switch off, or thin out, tests that are themselves untouched.
import type { Effects } from '../../../effects/effects';
import { lineAt } from '../../../project/lines';
import { counted, oneLine } from '../../../project/wording';
import type { Violation } from '../../kind';
import { defaultRuns } from '../model/property-runs';
import type { TestFile } from '../model/test-case';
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
