import { posix } from 'node:path';
import { foldersAbove } from '../project/paths';
import { remembered } from '../project/remembered';
import type { Resolver } from './resolver';
import type { SourceTree } from './source-tree';

export function moduleNameIn(goMod = ''): string | undefined {
  return /^[ \t]*module[ \t]+["`]?([^\s"`]+)/m.exec(goMod)?.[1];
}

export function goResolver(tree: SourceTree): Resolver {
  const moduleOf = remembered((goMod) => moduleNameIn(tree.read(goMod)));
  const requiredBy = remembered((goMod) => tree.read(goMod)?.match(/(?<!\S)\S+(?= v\d)/g) ?? []);

  return async (importer, { specifier }) => {
    const own = foldersAbove(importer).map((folder) => posix.join(folder, 'go.mod'));
    // The longest module path wins, and of two equal ones the importer's own.
    const [module] = [
      ...own,
      ...(await tree.named('go.mod')).filter((file) => !/(?:^|\/)(?:testdata|vendor)\//.test(file)),
    ]
      .flatMap((goMod) => {
        const name = moduleOf(goMod);
        return name && `${specifier}/`.startsWith(`${name}/`) ? [{ name, folder: posix.dirname(goMod) }] : [];
      })
      .sort((a, b) => b.name.length - a.name.length);
    if (!module) return undefined;

    const folder = posix.join(module.folder, `.${specifier.slice(module.name.length)}`);
    const files = ((await tree.filesIn(folder)) ?? []).filter((file) => /(?<!_test)\.go$/.test(file));
    if (files.length > 0) return { files, exists: true };
    // Another repository's module may have a path below ours, as `example.com/shop/v2` has.
    const required = requiredBy(posix.join(module.folder, 'go.mod'));
    if (required.some((name) => name.length > module.name.length && `${specifier}/`.startsWith(`${name}/`)))
      return undefined;
    return { files: [posix.join(folder, `${posix.basename(specifier)}.go`)], exists: false };
  };
}
