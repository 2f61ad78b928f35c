import { posix } from 'node:path';
import { foldersAbove } from '../project/paths';
import { PYTHON_LIBRARY } from './python-library';
import { PythonRoots } from './python-roots';
import type { Resolver } from './resolver';
import type { SourceTree, Target } from './source-tree';

export function pythonResolver(tree: SourceTree): Resolver {
  const roots = new PythonRoots(tree);

  const existing = (module: string, member: string | undefined) =>
    tree.firstOf([...(member ? filesFor(posix.join(module, member)) : []), ...filesFor(module)]);

  /** A folder without `__init__.py` holds no names, so that what is taken from it has to be a module. */
  const expected = async (module: string, member: string | undefined): Promise<Target> => {
    const isFolder = member && member !== '*' && (await tree.filesIn(module));
    return { files: filesFor(isFolder ? posix.join(module, member) : module), exists: false };
  };

  /** Another project of the repository is installed as a package, so its loose modules do not count. */
  const elsewhere = async (top: string) => {
    const all = await roots.all();
    const folders = await Promise.all(all.map((root) => tree.filesIn(posix.join(root, top))));
    return all.filter((_, index) => folders[index]);
  };

  return async (importer, { specifier, member }) => {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split('.');
    if (dots > 0) {
      const module = posix.join(importer, '../'.repeat(dots), ...parts, '.').replace(/\/$/, '');
      return existing(module, member) ?? expected(module, member);
    }

    const [top = ''] = parts;
    const findIn = (folders: readonly string[]) =>
      folders.map((root) => existing(posix.join(root, ...parts), member)).find(Boolean);
    // Only a package at the top is taken to replace one of the library: `app/logging.py` is not `import logging`.
    if (PYTHON_LIBRARY.has(top)) return findIn(['.', 'src'].filter((root) => roots.isPackage(posix.join(root, top))));
    const near = roots.above(importer, top);
    const found = findIn(near) ?? findIn(await elsewhere(top));
    if (found) return found;

    for (const root of [...near, ...(await elsewhere(top))]) {
      const isOwn = await isOwnPackage(importer, posix.join(root, top), parts.slice(1));
      if (isOwn) return expected(posix.join(root, ...parts), member);
    }
    return undefined;
  };

  /**
   * Whether a missing module would belong to a folder of the project. Without `__init__.py`, a folder such as `redis/`
   * or `alembic/` may only share an installed package's name, so that it takes more than the name.
   */
  async function isOwnPackage(importer: string, folder: string, below: readonly string[]): Promise<boolean> {
    if (roots.isPackage(folder)) return true;
    const [next] = below;
    if (next === undefined) return false;
    const holdsPython = async (each: string) =>
      (await tree.filesIn(each))?.some((file) => file.endsWith('.py')) ?? false;
    return (
      foldersAbove(importer).includes(folder) || (await holdsPython(folder)) || holdsPython(posix.join(folder, next))
    );
  }
}

function filesFor(module: string): string[] {
  return ['.py', '.pyi'].flatMap((extension) => [posix.join(module, `__init__${extension}`), module + extension]);
}
