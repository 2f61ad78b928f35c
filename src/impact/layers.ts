import { posix } from 'node:path';
import { readConfig } from '../config/read-config';
import { isTestCode } from '../guards/keep-tests/test-paths';
import { layerFinder } from '../guards/layers/upward-imports';
import { groupBy } from '../project/group-by';
import { foldersAbove } from '../project/paths';
import type { Project } from '../project/project';
import type { Links } from './links';

export interface Layer {
  readonly name: string;
  readonly files: readonly string[];
  /** How many of those were not read, so that their imports are not counted. */
  readonly notRead: number;
  /** The other layers that it uses, each with the number of imports. */
  readonly imports: readonly { readonly layer: string; readonly count: number }[];
}

export interface Layering {
  readonly source: 'guard' | 'folders';
  /** The id of the `layers` guard, where that is the source. */
  readonly guard?: string;
  /** A guard's are listed lowest first, and folders by name. */
  readonly layers: readonly Layer[];
  /** How many files of code lie in no layer. */
  readonly outside: number;
}

/** The layers of the config's first `layers` guard, or else the project's folders. */
export function layeringOf(project: Project, links: Links): Layering {
  const code = [...links.files.values()].filter((file) => file.imports ?? file.notRead).map((file) => file.path);
  const [declared] = [...readConfig(project).guards].flatMap(([id, guard]) =>
    guard.kind === 'layers'
      ? [{ id, names: guard.layers.map(({ name }) => name), find: layerFinder(guard.layers) }]
      : [],
  );
  const layerOf = declared ? (file: string) => declared.names[declared.find(file)] : folderFinder(code);
  const members = groupBy(code, (file) => layerOf(file) ?? []);
  const layerOfUnit = new Map([...links.members].map(([unit, [file = '']]) => [unit, layerOf(file)]));

  const layers = [...new Set(declared?.names ?? [...members.keys()].sort())].map((name): Layer => {
    const files = members.get(name) ?? [];
    const imported = files.flatMap((file) => links.outgoing.get(file) ?? []).filter(({ line }) => line !== null);
    const imports = [...groupBy(imported, ({ to }) => layerOfUnit.get(to) ?? [])]
      .filter(([layer]) => layer !== name)
      .map(([layer, each]) => ({ layer, count: each.length }))
      .sort((a, b) => b.count - a.count);
    return { name, files, notRead: files.filter((file) => links.files.get(file)?.notRead).length, imports };
  });
  const outside = code.length - layers.reduce((sum, { files }) => sum + files.length, 0);
  return declared ? { source: 'guard', guard: declared.id, layers, outside } : { source: 'folders', layers, outside };
}

/** The top folders. One that holds most of the code apart from tests, as `src` does, gives way to those in it. */
function folderFinder(code: readonly string[]): (file: string) => string {
  const sources = code.filter((file) => !isTestCode(file));
  const split = new Set(
    [...groupBy(sources, foldersAbove)].filter(([, files]) => files.length > sources.length / 2).map(([name]) => name),
  );
  return (file) => foldersAbove(file).findLast((folder) => folder !== '.' && !split.has(folder)) ?? posix.dirname(file);
}
