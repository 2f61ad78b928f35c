import { posix } from 'node:path';
import { isRecord } from '../project/jsonc';
import { foldersAbove } from '../project/paths';
import { remembered } from '../project/remembered';
import type { Packages } from './packages';
import { lookUp, stringsIn } from './patterns';
import type { SourceTree } from './source-tree';

/** Folders are from the root. */
interface Aliases {
  readonly baseUrl?: string;
  readonly paths?: unknown;
  /** That of the config which set `paths`. */
  readonly pathsFolder?: string;
}

export interface AliasedPath {
  readonly path: string;
  /** Set where the specifier may as well name an installed package: the folder in which it was looked for. */
  readonly searchedIn?: string;
}

/** What the nearest tsconfig.json or jsconfig.json says about a specifier. */
export class Tsconfigs {
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
  ) {}

  async pathsFor(importer: string, specifier: string): Promise<AliasedPath[]> {
    const config = foldersAbove(importer)
      .flatMap((folder) => ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(folder, name)))
      .find(this.tree.has);
    if (!config) return [];
    const { baseUrl, paths, pathsFolder = '.' } = await this.aliases(config);
    const { key = '', paths: mapped = [] } = lookUp(paths, specifier) ?? {};
    const inConfig = (each: string) => placeIn(baseUrl ?? pathsFolder, each, config);
    const aliased = mapped.map((each) => {
      const path = inConfig(each);
      // `*` and `@*` fit the names of installed packages too.
      const isOpen = /^@?\*$/.test(key);
      return {
        path,
        searchedIn: isOpen ? path.slice(0, path.lastIndexOf(specifier.slice(key.length - 1))) : undefined,
      };
    });
    return baseUrl ? [...aliased, { path: posix.join(baseUrl, specifier), searchedIn: baseUrl }] : aliased;
  }

  /** A config may only refer to others beside it, as in Vite's templates. The first of those with aliases counts. */
  private readonly aliases = remembered(async (config): Promise<Aliases> => {
    const folder = posix.dirname(config);
    const beside = stringsIn(this.packages.json(config).references)
      .map((each) => posix.join(folder, each))
      .filter((each) => posix.dirname(each) === folder);
    for (const file of [config, ...beside]) {
      const aliases = await this.inherited(file, config, new Set());
      if (aliases.baseUrl ?? aliases.paths) return aliases;
    }
    return {};
  });

  private async inherited(file: string, config: string, seen: Set<string>): Promise<Aliases> {
    if (seen.has(file)) return {};
    seen.add(file);
    const { extends: parents, compilerOptions } = this.packages.json(file);
    let aliases: Aliases = {};
    for (const name of stringsIn(parents)) {
      const parent = await this.findParent(file, name);
      if (parent) aliases = { ...aliases, ...(await this.inherited(parent, config, seen)) };
    }
    const { baseUrl, paths } = isRecord(compilerOptions) ? compilerOptions : {};
    const folder = posix.dirname(file);
    return {
      ...aliases,
      ...(typeof baseUrl === 'string' && { baseUrl: placeIn(folder, baseUrl, config) }),
      ...(paths !== undefined && { paths, pathsFolder: folder }),
    };
  }

  private async findParent(file: string, name: string): Promise<string | undefined> {
    const places = name.startsWith('.')
      ? [posix.join(posix.dirname(file), name)]
      : [
          ...(await this.packages.workspacePaths(file, name.replace(/^(?:@[^/]+\/)?[^/@]+$/, '$&/tsconfig.json'))),
          ...foldersAbove(file).map((folder) => posix.join(folder, 'node_modules', name)),
        ];
    return places.flatMap((each) => [each, `${each}.json`, `${each}/tsconfig.json`]).find(this.tree.has);
  }
}

function placeIn(folder: string, path: string, config: string): string {
  const rest = path.replace('${configDir}', '');
  return posix.join(rest === path ? folder : posix.dirname(config), rest);
}
