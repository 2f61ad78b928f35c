import type { Effects } from '../../../effects/effects';
import type { Violation } from '../../kind';
import type { Edit } from '../known-changes';
import { isTestFile } from '../test-paths';
import type { Tools } from './compare-arguments';
import { judgeScripts } from './compare-scripts';

/** The gaps are bounded, so that a long line does not cost its square. */
const RUNS_TESTS =
  /(?<![\w.-])(?:vitest|jest|_?mocha|ava|tap|borp|jasmine|karma|pytest|unittest|tox|nox|gotestsum|ginkgo)(?![\w.:/@=-])|\b(?:node|tsx)\b.{0,1000} --test\b|\b(?:go|cargo|cross|deno|bun|playwright|npm|pnpm|yarn|make|just|turbo|mvnw?|gradlew?|react-scripts|manage\.py)\b.{0,1000} (?:tests?|nextest)(?![\w./])|\bmvnw?\b.{0,1000} (?:verify|install|package)\b|\bgradlew?\b.{0,1000} (?:build|check)\b|\btest[\w-]*\.sh\b/;
const INSTALLS = /^(?:\S+ )*?(?:pip3?|npm|pnpm|yarn|uv|go|cargo|playwright|apt-get) (?:install|add|i|get)\b/;

export const TEST_TOOLS: Tools = {
  kindOf: (command) => (RUNS_TESTS.test(command) && !INSTALLS.test(command) ? 'tests' : undefined),
  laxFlag:
    /^(?:-[kmtg]|--?(?:run|skip)|--(?:f?grep(?:-invert)?|testNamePattern|testPath(?:Ignore)?Patterns?|test-(?:name|skip)-pattern|ignore(?:-glob)?|deselect|exclude|tests|shard)|-Dtest|-D(?:excludedG|g)roups)=[^$]|^-x=test|^(?:--?(?:passWithNoTests|short|no-run|lib|bins|doc|collect-only|co|lf|last-failed|onlyChanged|changed|test-only|listTests|dry-run|no-cov|updateSnapshot|update-snapshots|u|suppress-no-test-exit-code|suppress-tests-failed-exit-code|dangerouslyIgnoreUnhandledErrors|fail-never|fn)|-D(?:skipTests|skipITs|maven\.test\.(?:skip|failure\.ignore)|testFailureIgnore))=(?!false)/,
  strictFlag: /^--?(?:race|check-coverage|100|forbid-only|recursive|workspace)=/,
  floor:
    /^(?:--(?:cov-)?fail-under(?:-\w+)?|--(?:coverage\.thresholds\.|test-coverage-)?(?:lines|branches|functions|statements)|PROPTEST_CASES|QUICKCHECK_TESTS|-(?:quickchecks|rapid\.checks))$/,
  ceiling: /^--max-skipped$/,
  covers: isTestFile,
};

export function judgeTestCommands(edits: readonly Edit[], effects: Effects): Promise<Violation[]> {
  return judgeScripts(edits, TEST_TOOLS, effects);
}
