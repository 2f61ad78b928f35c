// Where test runners look by default.
import { type Language, languageOf } from '../../syntax/parse';

const TEST_NAMES: Record<Language, RegExp> = {
  javascript: /[._-](?:test|spec|tst|cy|e2e)(?:-d)?\.\w+$|(?:^|\/)test(?:-[^/]*)?\.\w+$|(?:^|\/)__tests__\//,
  python: /(?:^|\/)test[^/]*\.py$|_tests?\.py$/,
  go: /(?:^|\/)[^_./][^/]*_test\.go$/,
  rust: /(?:^|\/)(?:src|tests)\//,
  java: /(?:^|\/)Test\w*\.java$|(?:Tests?|TestCase|IT|Properties|Spec)\.java$/,
};
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|e2e|__tests__|testing|test-?utils?)\//i;
const SUPPORT_NAME =
  /(?:^|\/)(?:conftest\.py|(?:vitest|jest)\.setup\.\w+|setup-?tests?\.\w+|test[-_]?(?:util|helper)s?\.\w+)$/i;
const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|third_party|site-packages|testdata|(?:__)?fixtures(?:__)?)\//;
const SET_ASIDE =
  /(?:^|\/)(?:[._]*(?:disabled|skip(?:ped)?|ignored?|archived?|attic|backup|bak|old|quarantined?|trash)(?:[-_]tests?)?|\.[^/]+|dist)\//i;

/** Tests, and the helpers and set-up beside them. Rust keeps tests among its sources, so there the text decides. */
export function mayHoldTests(path: string): boolean {
  const language = languageOf(path);
  if (!language || NOT_OURS.test(path)) return false;
  return language === 'rust' || isTestCode(path);
}

export function isTestCode(path: string): boolean {
  const language = languageOf(path);
  const isNamed =
    language === 'rust' ? /(?:^|[/_])tests?\.rs$/.test(path) : language && TEST_NAMES[language].test(path);
  return isNamed === true || TEST_FOLDER.test(path) || SUPPORT_NAME.test(path);
}

/** Whether a test that moves between these paths leaves the runner's sight. */
export function leavesSight(from: string, to: string): boolean {
  const language = languageOf(to);
  if (!language || from === to) return false;
  const loses = (pattern: RegExp) => pattern.test(from) && !pattern.test(to);
  const gains = (pattern: RegExp) => !pattern.test(from) && pattern.test(to);
  if (language === 'go' && gains(/(?:^|\/)_[^/]*\//)) return true;
  if (language === 'java' && loses(/(?:^|\/)src\/\w*[tT]est\//)) return true;
  return loses(TEST_NAMES[language]) || gains(SET_ASIDE);
}

/** What a test file and the source that it covers have in common: `cart` for `test_cart.py` and `CartTest.java`. */
export function stemOf(path: string): string {
  const [name = '', folder = ''] = path.split('/').reverse();
  const stem = name.replace(/\..*/, '').replace(/^[tT]est_?|[_-]?(?:[tT]ests?|[sS]pec)$/g, '');
  return (/^(?:index|mod|__init__|)$/.test(stem) ? folder : stem).toLowerCase();
}

/** A file that a runner picks up by its name. */
export function isTestFile(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && mayHoldTests(path) && TEST_NAMES[language].test(path);
}
