import type { Project } from '../project/project';
import type { Convention } from './conventions';
import { type DraftedGuard, fileMatching, slugOf } from './drafted-guard';
import { extensionOf, type FileTree, treeOf } from './file-tree';
import { inUse, narrowed, TEST_GLOBS } from './languages';
import { conventionsMentioned } from './named-conventions';

/** Frameworks and tools read these files' default export. */
const NEED_DEFAULT_EXPORT = [
  '**/*.{config,stories,d}.*',
  '**/*.{vue,svelte}',
  '**/{pages,routes,.storybook}/**',
  '**/app/**/{page,layout,loading,error,global-error,not-found,template,default}.*',
];

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The text as a regex that does not match inside a longer name. */
export function wholeWords(literal: string): string {
  return `${/^\w/.test(literal) ? '\\b' : ''}${escapeRegex(literal)}${/\w$/.test(literal) ? '\\b' : ''}`;
}

/** A guard against new text that reads exactly so, in code or not. */
export function forbidText(literal: string, paths?: readonly string[]): DraftedGuard {
  const path = fileMatching(narrowed(paths ?? [], ['txt'])[0] ?? paths?.[0] ?? '');
  const shown = literal.replace(/\($/, '()');
  return {
    name: `no-${slugOf(literal) || 'text'}`,
    title: `Forbid ${shown}`,
    guard: {
      kind: 'content',
      ...(paths && { paths: [...paths] }),
      match: wholeWords(literal),
      fix: `Do not write \`${shown}\`.`,
    },
    harmful: false,
    sample: { files: [{ path, before: '', after: `${literal}\n` }] },
  };
}

/** Undefined where the scope has no file in the convention's languages. */
export function keepConvention(
  convention: Convention,
  tree: FileTree,
  scope: readonly string[] = [],
): DraftedGuard | undefined {
  const { name, label, match, example, instead, extensions, alsoIn, sparesTests, isComment } = convention;
  const globs = narrowed(scope, inUse(extensions, tree, scope));
  const count = (some: readonly string[]) =>
    tree.matching(scope).filter((file) => some.includes(extensionOf(file))).length;
  if (globs[0] === undefined || (alsoIn && count(alsoIn) > count(extensions))) return undefined;
  const spared = [...(sparesTests ? TEST_GLOBS : []), ...(name === 'default-export' ? NEED_DEFAULT_EXPORT : [])];
  const paths = [...new Set([...globs, ...spared.map((glob) => `!${glob}`)])];
  return {
    name: `no-${name}`,
    title: `Forbid ${label.replaceAll('`', '')}`,
    guard: {
      kind: 'content',
      paths,
      match,
      ...(!isComment && { only: 'code' }),
      fix: `Do not use ${label}. ${instead}`.trim(),
    },
    harmful: false,
    sample: { files: [{ path: fileMatching(globs[0]), before: '', after: `${example}\n` }] },
  };
}

/** The guard for a known convention that some words name, whether they forbid it or tell how it was broken. */
export async function conventionIn(
  project: Project,
  words: string,
  scope: readonly string[] = [],
): Promise<DraftedGuard | undefined> {
  const named = conventionsMentioned(words);
  if (named.length === 0) return undefined;
  const tree = await treeOf(project);
  return named.map((convention) => keepConvention(convention, tree, scope)).find(Boolean);
}
