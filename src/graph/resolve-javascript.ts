import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { Packages } from './packages';
import type { Resolver } from './resolver';
import type { SourceTree, Target } from './source-tree';
import { type AliasedPath, Tsconfigs } from './tsconfig';

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.json'];
const SOURCES_OF: Record<string, string[] | undefined> = {
  '.js': ['.ts', '.tsx', '.d.ts', '.js', '.jsx'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.d.mts', '.mjs'],
  '.cjs': ['.cts', '.d.cts', '.cjs'],
};

export function javascriptResolver(tree: SourceTree): Resolver {
  const packages = new Packages(tree);
  const tsconfigs = new Tsconfigs(tree, packages);
  const existing = (paths: readonly string[]) => tree.firstOf(paths.flatMap((path) => filesFor(path, EXTENSIONS)));

  /** `api/new` is the project's own where there is a folder `api`; `react` and `lodash/get` are not. */
  const isOwn = async ({ path, searchedIn }: AliasedPath) => {
    if (searchedIn === undefined) return true;
    const [folder = '', ...rest] = posix.relative(`/${searchedIn}`, `/${path}`).split('/');
    return rest.length > 0 && (await tree.filesIn(posix.join(searchedIn, folder))) !== undefined;
  };

  return async (importer, { specifier: written }) => {
    // Bundlers take a query after the name.
    const specifier = written.replace(/\?.*/, '');
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const path = posix.join(posix.dirname(importer), specifier.replace(/(?:^|\/)\.\.?$/, '$&/'));
      return existing([path]) ?? expected(importer, path);
    }
    if (specifier === '' || /^(?:\/|\w+:)/.test(specifier)) return undefined;
    const aliased = await tsconfigs.pathsFor(importer, specifier);
    const found = existing(aliased.map(({ path }) => path));
    if (found || isBuiltin(specifier)) return found;

    const packaged = specifier.startsWith('#')
      ? packages.privatePaths(importer, specifier)
      : await packages.workspacePaths(importer, specifier);
    if (packaged[0]) return existing(packaged) ?? expected(importer, packaged[0]);
    for (const each of aliased) if (await isOwn(each)) return expected(importer, each.path);
    return undefined;
  };
}

/** The files that a path may stand for, in the order in which they are tried. */
function filesFor(path: string, extensions: readonly string[]): string[] {
  const indexes = extensions.map((extension) => posix.join(path, `index${extension}`));
  if (path.endsWith('/')) return indexes;
  const written = posix.extname(path);
  const named = SOURCES_OF[written]?.map((extension) => path.slice(0, -written.length) + extension) ?? [];
  return [...named, ...(written ? [path] : []), ...extensions.map((extension) => path + extension), ...indexes];
}

/** A file that is yet to be written is taken to be of its importer's kind. */
function expected(importer: string, path: string): Target {
  return { files: filesFor(path, [posix.extname(importer)]), exists: false };
}
