// Comments and attributes that switch a check off in the code itself.
import type { Tree } from '@lezer/common';
import type { FileChange } from '../../effects/effects';
import { oneLine } from '../../project/wording';
import { type Language, languageOf, parseSource } from '../../syntax/parse';
import { introduced, type Sighting } from '../introduced';
import { isTestCode } from '../keep-tests/test-paths';
import type { Violation } from '../kind';

/** The first group is the directive, and the second the rules that it names. */
const DIRECTIVES: Record<Language, RegExp> = {
  javascript:
    /(?:\/\/|\/\*|<!--)[/*\s]{0,40}(@ts-(?:ignore|nocheck|expect-error)|(?:es|ox)lint-disable(?:-next-line|-line)?|eslint(?= [\w@/-]+: *["']?(?:off|0))|biome-ignore(?:-all|-start)?|deno-lint-ignore(?:-file)?|tslint:disable|(?:istanbul|[cv]8) ignore(?! stop| end)|NOSONAR)((?:(?<=line|disable|ignore|eslint)(?<!ts-ignore|[8l] ignore)[ ,]+(?!--)[\w@/-]+(?:, *[\w@/-]+)*)?)/g,
  python:
    /(?:# *|^[ \t]*@(?:typing\.)?(?=no_type_check))(no_type_check\b|(?:(?:ruff|flake8): *)?noqa|(?:type|pyright|ty): *ignore|pyright: *(?:basic|\w+=false)|mypy: *(?:ignore-errors|disable-error-code|allow-[\w-]+)|pylint: *(?:disable(?:-next)?|skip-file)|nosec|pragma: *no (?:cover|branch))(\[[^\]\n]*\]|[:=] *[\w-]+(?:, *[\w-]+)*|)/gim,
  go: /\/\/ ?(nolint|lint:(?:file-)?ignore|#nosec|revive:disable)(:[\w,-]+|)/g,
  rust: /#!?\[(?:cfg_attr\([^\n]*?)?(allow|expect)\(([^)]*)\)/g,
  java: /(@(?:[\w.]+\.)?Suppress(?:FB)?Warnings(?=\()|\/\/ *(?:NOPMD|NOSONAR|CHECKSTYLE[:.]? ?OFF))(\([^)]*\)|)/g,
};
const GENERATED = /@generated|\bauto-?generated\b|generated\b.*\bdo not edit/i;

interface Suppression extends Sighting {
  readonly words: string;
}

export async function judgeSuppressions(changes: readonly FileChange[]): Promise<Violation[]> {
  // The parser is needed only when the plain text shows something new.
  const suspects = await introduced(changes, (text, path) => suppressionsIn(text, path));
  const widened = changes.flatMap(widenedIn);
  const found =
    suspects.length > 0
      ? await introduced(changes, async (text, path) => suppressionsIn(text, path, await treeOf(text, path)))
      : [];
  const lines = new Set(found.map(({ path, line }) => `${path}:${line}`));
  return [...found, ...widened.filter(({ path, line }) => !lines.has(`${path}:${line}`))].map(
    ({ path, line, words }) => ({
      path,
      line,
      message: `A new \`${oneLine(words, 80)}\` switches a check off.`,
    }),
  );
}

const directivesOf = (path: string) => DIRECTIVES[languageOf(path) ?? 'javascript'];

async function treeOf(text: string, path: string): Promise<Tree | undefined> {
  return text.search(directivesOf(path)) < 0 ? undefined : parseSource(path, text);
}

/** With a tree, those that are only quoted in a string or in another comment are left out. */
function suppressionsIn(
  text: string,
  path: string,
  tree?: Tree,
): (Suppression & { directive: string; rules: string[] })[] {
  if (GENERATED.test(text.slice(0, 500))) return [];
  let [line, offset] = [1, 0];
  return [...text.matchAll(directivesOf(path))].flatMap(({ 0: whole, 1: directive = '', 2: named = '', index }) => {
    line += text.slice(offset, index).split('\n').length - 1;
    offset = index;
    // In a test, an expected type error is the assertion.
    if (directive === '@ts-expect-error' && isTestCode(path)) return [];
    const node = tree?.resolveInner(index + 1, 1);
    const isQuoted =
      node &&
      (/String|TextBlock|Content|JSXText|RegExp/.test(node.name) ||
        (node.name.endsWith('Comment') && node.from < index && !path.endsWith('.py')));
    const rules = named.match(/[\w@/-]+(?:::\w+)?/g) ?? [];
    const words = whole.replace(/^(?:\/\/|\/\*|<!--|# )[/*\s]*/, '');
    return isQuoted ? [] : [{ line, key: `${directive} ${rules.join()}`, words, directive, rules }];
  });
}

/** One that is rewritten in place is not new, unless it now covers every rule, or the whole file. */
function widenedIn({ path, before, after }: FileChange): (Suppression & { path: string })[] {
  const next = suppressionsIn(after() ?? '', path);
  const old = next.length > 0 ? suppressionsIn(before() ?? '', path) : [];
  const keys = new Set(old.map(({ key }) => key));
  const isWholeFile = (directive: string) => /nocheck|lint-disable$|ignore-errors|skip-file|: *noqa/.test(directive);
  const staying = new Set(next.map(({ key }) => key));
  const gone = old.filter(({ key }) => !staying.has(key));
  return next
    .filter(({ key, directive, rules }) => {
      const isWider = (other: (typeof gone)[number]) =>
        other.directive === directive
          ? other.rules.length > 0 &&
            (rules.length === 0 ||
              (rules.length > other.rules.length && other.rules.every((rule) => rules.includes(rule))))
          : isWholeFile(directive) && !isWholeFile(other.directive);
      return !keys.has(key) && gone.slice(0, 100).some(isWider);
    })
    .map((suppression) => ({ ...suppression, path }));
}
