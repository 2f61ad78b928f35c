import { posix } from 'node:path';
import type { Dependency, ImportGraph } from '../../graph/import-graph';
import { pathMatcher } from '../../project/globs';
import { remembered } from '../../project/remembered';
import type { GuardOf } from '../schema';

export type Layers = GuardOf<'layers'>['layers'];

/** An import of a higher layer. The layers are given by their place in the list. */
export interface UpwardImport extends Dependency {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  /** The target, whichever way it is spelled and whichever extension it has or will have. */
  readonly module: string;
}

/** A file belongs to the first layer that matches it. -1 stands for none. */
export function layerFinder(layers: Layers): (file: string) => number {
  const matchers = layers.map(({ paths }) => pathMatcher(paths));
  return remembered((file) => matchers.findIndex((matches) => matches(file)));
}

export async function upwardImports(
  graph: ImportGraph,
  files: readonly string[],
  layerOf: (file: string) => number,
): Promise<UpwardImport[]> {
  const found = new Map<string, UpwardImport>();
  for (const path of files) {
    const from = layerOf(path);
    for (const dependency of await graph.dependenciesOf(path)) {
      // Where a target may lie in several layers, the lowest gives the import the benefit of the doubt.
      const layers = new Set(dependency.target.files.map(layerOf).filter((layer) => layer >= 0));
      const to = layers.size > 0 ? Math.min(...layers) : -1;
      const module = moduleOf(dependency.target.files[0] ?? '');
      // Splitting one import into two adds no dependency.
      const key = `${path}\0${module}`;
      if (to > from && !found.has(key)) found.set(key, { ...dependency, path, from, to, module });
    }
  }
  return [...found.values()];
}

function moduleOf(file: string): string {
  if (file.endsWith('.go')) return posix.dirname(file);
  return file.replace(/(?:\/(?:index|__init__))?(?:\.d)?\.(?:[cm]?[jt]sx?|pyi?)$/, '');
}
