import { extensionOf, type FileTree } from './file-tree';

export const TYPESCRIPT = ['ts', 'tsx', 'mts', 'cts', 'vue', 'svelte'];
export const SCRIPT = [...TYPESCRIPT, 'js', 'jsx', 'mjs', 'cjs'];
export const SOURCE = [...SCRIPT, ...'py go rs java kt swift dart rb php cs c h cc cpp hpp scala ex lua gd'.split(' ')];

export const TEST_GLOBS = [
  '**/*.{test,spec}.*',
  '**/{test,tests,__tests__,spec,e2e}/**',
  '**/*_test.*',
  '**/test_*.py',
  '**/*Tests/**',
];

/** Those of the extensions that a scope has. A project with no code yet may come to use any. */
export function inUse(extensions: readonly string[], tree: FileTree, scope: readonly string[] = []): string[] {
  if (!SOURCE.some((extension) => tree.extensions.has(extension))) return [...extensions];
  const used = scope.length > 0 ? new Set(tree.matching(scope).map(extensionOf)) : tree.extensions;
  return extensions.filter((each) => used.has(each) || (each === 'tsx' && extensions.includes('ts') && used.has('ts')));
}

/** The globs for the files of a scope that have these extensions. An empty scope is the whole project. */
export function narrowed(scope: readonly string[], extensions: readonly string[]): string[] {
  const exceptions = scope.filter((glob) => glob.startsWith('!'));
  const wanted = scope.length > exceptions.length ? scope.filter((glob) => !glob.startsWith('!')) : ['**'];
  const globs = wanted.flatMap((glob) => {
    const [, stem, own] = /^(.*[^/])\.\{?([\w,]+|\*)\}?$/.exec(glob) ?? [];
    const kept = own && own !== '*' ? own.split(',').filter((each) => extensions.includes(each)) : extensions;
    const start =
      stem ?? (/(?:^|\/)\*$/.test(glob) ? glob : `${glob.replace(/\/?(?:\*\*)?$/, '')}/**/*`.replace(/^\//, ''));
    return kept.length === 0 ? [] : [`${start}.${kept.length > 1 ? `{${kept.join()}}` : kept.join()}`];
  });
  return globs.length > 0 ? [...new Set(globs), ...exceptions] : [];
}
