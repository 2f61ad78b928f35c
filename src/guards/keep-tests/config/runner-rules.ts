import type { Effects } from '../../../effects/effects';
import { languageOf } from '../../../syntax/parse';
import { someOf } from '../../../project/wording';
import type { Violation } from '../../kind';
import type { Edit } from '../known-changes';
import { isTestCode, isTestFile } from '../test-paths';
import { excludes, narrows } from './patterns';
import {
  added,
  dropped,
  judgeSettings,
  lowered,
  raised,
  type Rule,
  setToFalse,
  turnedOff,
  turnedOn,
  type Weaker,
} from './settings';
import { TEST_TOOLS } from './test-commands';
import { weakerArguments } from './compare-arguments';

/** The files and sections that belong to a JavaScript runner. */
const JS = String.raw`(?:(?:jest|playwright|cypress|ava)\.[^:]*:|\.mocharc[^:]*:|vite(?:st)?\.[^:]*:(?:.*\.)?test\.|package\.json:(?:jest|mocha|ava)\.)(?:(?:projects|e2e)\.)?`;
const PYTEST = String.raw`.*:(?:tool[.:])?pytest\.(?:ini_options\.)?`;
const COVERAGE = String.raw`(?=.*(?:[cC]overage|codecov|nyc|c8|jacoco|tarpaulin|stryker))`;

export const INCLUDES_TESTS = {
  javascript: `${JS}(?:include|spec|files|roots|dir|testDir|testMatch|testRegex|specPattern)$`,
  python: `${PYTEST}(?:testpaths|python_files)$`,
};
export const EXCLUDES_TESTS = {
  javascript: `${JS}(?:exclude|ignore|testIgnore|excludeSpecPattern|(?:test|module)PathIgnorePatterns)$`,
  python: `${PYTEST}norecursedirs$|conftest\\.py:collect_ignore(?:_glob)?$`,
};

const filters: Weaker = (change) =>
  added(change).length > 0 ? `now picks tests by ${someOf(added(change), 3)}` : undefined;
const leavesOut: Weaker = (change) =>
  added(change).length > 0 ? `now leaves out ${someOf(added(change), 3)}` : undefined;

export async function judgeRunnerConfig(edits: readonly Edit[], effects: Effects): Promise<Violation[]> {
  const testsOf = (language: string) => (file: string) => languageOf(file) === language && isTestFile(file);
  const isSource = (file: string) =>
    languageOf(file) !== undefined && !isTestCode(file) && !/\.config\.|\.d\.ts$/.test(file);
  const options: Weaker = ({ path, from, to }) => {
    const words = (values: readonly string[]) => values.join(' ').match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
    return weakerArguments(words(from), words(to), TEST_TOOLS, path, effects);
  };
  const rules: [string, Weaker][] = [
    [`${COVERAGE}.*[:.](?:lines|branches|functions|statements|fail[_-]under|minimum|target|break)$`, lowered],
    [`${COVERAGE}.*[:.](?:check-?[cC]overage|100)$`, turnedOff],
    [`${COVERAGE}.*[:.](?:haltOnFailure)$`, setToFalse],
    [`.*codecov.*\\.threshold$`, raised],
    [`.*codecov.*\\.informational$`, turnedOn],
    [`${COVERAGE}.*[:.](?:exclude|omit|coveragePathIgnorePatterns)$`, excludes(effects, isSource)],
    [
      `.*(?:coverage\\.include|collectCoverageFrom)$`,
      (change) => (change.from.length > 0 ? narrows(effects, isSource)(change) : undefined),
    ],
    [EXCLUDES_TESTS.javascript, excludes(effects, testsOf('javascript'))],
    [INCLUDES_TESTS.javascript, narrows(effects, testsOf('javascript'))],
    [`${JS}(?:testNamePattern|f?grep|grepInvert)$`, filters],
    [
      `${JS}(?:passWithNoTests|dangerouslyIgnoreUnhandledErrors|allowOnly|ignoreSnapshots|update|dry-?[rR]un|pass-on-failing-test-suite)$`,
      turnedOn,
    ],
    [`${JS}(?:forbid-?(?:[oO]nly|[pP]ending)|fail-?[zZ]ero|recursive)$`, turnedOff],
    [`${PYTEST}addopts$`, options],
    [EXCLUDES_TESTS.python, excludes(effects, testsOf('python'))],
    [INCLUDES_TESTS.python, narrows(effects, testsOf('python'))],
    [
      `${PYTEST}python_(?:functions|classes)$`,
      (change) =>
        dropped(change).length > 0 || !/(?:^| )[tT]est_?\*?(?: |$)/.test(change.to.join(' '))
          ? filters(change)
          : undefined,
    ],
    [`${PYTEST}xfail_strict$`, turnedOff],
    [
      `${PYTEST}filterwarnings$`,
      (change) => (dropped(change).includes('error') ? 'no longer fails on warnings' : undefined),
    ],
    [
      `conftest\\.py:pytest_ignore_collect$`,
      (change) => (change.from.length === 0 ? 'now keeps files from the runner' : undefined),
    ],
    [`conftest\\.py:pytest_(?:collection_modifyitems|runtest_setup|runtest_makereport|sessionfinish)`, hookWeakens],
    [
      `Cargo\\.toml:(?:package\\.autotests|(?:lib|bin|test)\\.(?:doc)?test|test\\.harness)$`,
      (change) => (change.after.has('test.path') && change.key.endsWith('autotests') ? undefined : setToFalse(change)),
    ],
    [`nextest\\.toml:.*default-filter$`, filters],
    [`.*\\.properties:.*tries`, lowered],
    [
      `pom\\.xml:(?:.*\\.(?:skipTests|skipITs|testFailureIgnore|maven\\.test\\.(?:skip|failure\\.ignore)|jacoco\\.skip)|.*(?:surefire|failsafe|jacoco).*\\.skip(?:Exec)?)$`,
      turnedOn,
    ],
    [`pom\\.xml:.*(?:surefire|failsafe).*\\.(?:exclude|excludedGroups)$`, leavesOut],
    [`pom\\.xml:.*surefire.*\\.(?:include|test)$`, narrows(effects, testsOf('java'))],
    [`pom\\.xml:.*surefire.*\\.groups$|build\\.gradle.*[tT]est\\b.*\\.include(?:Tags|TestsMatching)?$`, filters],
    [`build\\.gradle[^:]*:(?!dependencies).*\\b[tT]est\\b.*\\.exclude(?:Tags|TestsMatching|Categories)?$`, leavesOut],
    [`build\\.gradle.*\\b[tT]est\\b.*\\.ignoreFailures$`, turnedOn],
    [
      `build\\.gradle.*\\b[tT]est\\b.*\\.(?:enabled|isEnabled|onlyIf\\.false)$`,
      (change) => (change.key.endsWith('false') && change.to.length > 0 ? 'turns the tests off' : setToFalse(change)),
    ],
  ];
  const compiled: Rule[] = rules.map(([key, weaker]) => ({ key: new RegExp(`^(?:${key})`), weaker }));
  // A new package, or one that goes, weakens nothing. A new config in an old one may.
  const isManifest = ({ path }: Edit) => /(?:package\.json|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?)$/.test(path);
  const files = edits.some(({ kind }) => kind === 'delete') ? await effects.files() : [];
  const hasTests = ({ path }: Edit) =>
    files.some((file) => file.startsWith(path.replace(/[^/]*$/, '')) && isTestFile(file));
  const judged = edits.filter(
    (edit) => edit.kind === 'change' || (!isManifest(edit) && (edit.kind === 'create' || hasTests(edit))),
  );
  return judgeSettings(judged, compiled);
}

/** A pytest hook that starts to skip or drop tests, or to rewrite their outcome. */
const hookWeakens: Weaker = ({ from, to }) => {
  const count = (values: readonly string[]) =>
    values.filter((value) =>
      /\.(?:skip|xfail|remove|exitstatus|outcome|pytest_deselected|nodeid)$|item\w*\.name$/.test(value),
    ).length;
  return count(to) > 0 && count(from) === 0 ? 'now skips tests or changes their outcome' : undefined;
};
