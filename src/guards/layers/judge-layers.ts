import { type Effects, once } from '../../effects/effects';
import { ImportGraph } from '../../graph/import-graph';
import type { Sources } from '../../graph/source-tree';
import { pathMatcher } from '../../project/globs';
import { groupBy } from '../../project/group-by';
import type { Violation } from '../kind';
import type { GuardOf } from '../schema';
import { layerFinder, type Layers, type UpwardImport, upwardImports } from './upward-imports';

export async function judgeLayers(
  layers: Layers,
  effects: Effects,
  except: GuardOf<'layers'>['except'] = [],
): Promise<Violation[]> {
  const layerOf = layerFinder(layers);
  // The top layer may import anything, and a file whose earlier text is unknown cannot be blamed for an import.
  const judged = effects.changes
    .filter(({ path, before }) => layerOf(path) >= 0 && layerOf(path) < layers.length - 1 && before() !== undefined)
    .map(({ path }) => path);
  const after = new ImportGraph(effects);
  const isExcepted = (found: UpwardImport) =>
    except.some(({ paths, imports }) => (imports?.includes(nameOf(found)) ?? true) && pathMatcher(paths)(found.path));
  const present = await upwardImports(after, judged, layerOf);
  if (present.length === 0) return [];

  const before = new ImportGraph(sourcesBefore(effects));
  const earlier = await upwardImports(before, judged, layerOf);
  const isNewIn = (graph: ImportGraph, { target }: UpwardImport) => target.exists && !target.files.some(graph.tree.has);
  // An old import is known again in its own file, then in another of its layer, then by a target that was renamed.
  let [added, gone] = unpaired(present, earlier, ({ path, module }) => `${path}\0${module}`);
  [added, gone] = unpaired(added, gone, ({ from, to, module }) => `${from}\0${to}\0${module}`);
  const [notRenamed] = unpaired(
    added.filter((each) => isNewIn(before, each)),
    gone.filter((each) => isNewIn(after, each)),
    ({ from, to }) => `${from}\0${to}`,
  );
  const fresh = new Set(notRenamed);
  return added
    .filter((each) => (fresh.has(each) || !isNewIn(before, each)) && !isExcepted(each))
    .map((each) => violationOf(each, layers));
}

/** Each side keeps its own config and its own files, so that an import means what it meant at the time. */
function sourcesBefore({ changes, read, files }: Effects): Sources {
  const changed = new Map(changes.map((change) => [change.path, change]));
  return {
    read(file) {
      const change = changed.get(file);
      if (!change) return read(file);
      return change.kind === 'create' ? undefined : change.before();
    },
    files: once(async () =>
      [...new Set([...(await files()), ...changed.keys()])].filter((file) => changed.get(file)?.kind !== 'create'),
    ),
  };
}

/** What is left on each side when those with the same key have been paired off. */
function unpaired<Item>(added: Item[], gone: Item[], keyOf: (item: Item) => string): [Item[], Item[]] {
  const spare = groupBy(gone, keyOf);
  return [added.filter((item) => !spare.get(keyOf(item))?.pop()), [...spare.values()].flat()];
}

function nameOf({ specifier, member, module }: UpwardImport): string {
  return member && module.endsWith(`/${member}`) ? specifier.replace(/[^.]$/, '$&.') + member : specifier;
}

function violationOf(found: UpwardImport, layers: Layers): Violation {
  const { path, line, from, to } = found;
  const names = layers.map(({ name }) => name);
  const [lower, higher] = [names[from], names[to]];
  return {
    path,
    line,
    message: `The layer "${lower}" imports ${nameOf(found)} from "${higher}", which is above it.`,
    fix:
      `A layer imports only from itself and those below it: ${names.join(' < ')}. ` +
      `Move what is needed down into "${lower}", or have "${higher}" pass it in.`,
  };
}
