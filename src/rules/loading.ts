// What each agent loads when it is started at the root, as the files are or as edits would leave them.
import path from 'node:path';
import picomatch from 'picomatch';
import { AGENTS } from '../agents/agents';
import { followImports, readWithImports } from '../agents/formats/instructions';
import type { HarnessFile, Reading, Source } from '../agents/formats/source';
import { findTopFiles, type Sighting } from '../harness/find-files';
import type { Item } from '../harness/item';
import { globBase } from '../project/globs';
import { orNothing } from '../project/or-nothing';
import { absolutePath, displayPath, isInside, realPath, relativePath } from '../project/paths';
import type { FileEdit } from '../project/plan';
import { remembered } from '../project/remembered';
import { readText } from '../project/text-file';
import type { Harness } from './harness';

export interface Loaded {
  /** The item's id. */
  readonly path: string;
  readonly applies: string;
  /** As much of it as the agent reads. */
  readonly text: string;
}

export type Loading = (agent: string, edits?: readonly FileEdit[]) => Loaded[];

const loadings = new WeakMap<readonly Item[], Promise<Loading>>();

export function loadingOf({ project, items }: Harness): Promise<Loading> {
  const loading = loadings.get(items) ?? survey(project.root);
  // An empty list may be a constant, which says nothing of when the files were read.
  if (items.length > 0) loadings.set(items, loading);
  return loading;
}

async function survey(root: string): Promise<Loading> {
  const steering = async (agent: (typeof AGENTS)[number]) =>
    [agent.id, (await agent.sources(root)).filter(({ kind }) => kind === 'steering')] as const;
  const sources = new Map(await Promise.all(AGENTS.map(steering)));
  const filesOf = remembered(findTopFiles(root, [...sources.values()].flat()));
  const finderOf = remembered((source: Source) => finderFor(root, source));
  const real = remembered(realPath);
  const idOf = remembered((file: string) => displayPath(root, file));
  const onDisk = remembered((file: string) => orNothing(() => readText(file)));
  // Parsing front matter is most of the work, and each candidate file would repeat it.
  const readingsOf = remembered((read: Source['read']) => remembered((file: HarnessFile) => read(file)));
  const fileAt = remembered((folder: string | undefined) =>
    remembered((foundAt: string) =>
      remembered((text: string) => ({ path: idOf(real(foundAt)), foundAt, text, root, folder })),
    ),
  );

  return (agent, edits = []) => {
    const edited = new Map(edits.map((edit) => [real(absolutePath(root, edit.path)), edit.after]));
    const loaded = new Map<string, Loaded>();
    const load = ({ foundAt, folder }: Sighting, read: Source['read']): Reading[] => {
      const file = real(foundAt);
      const text = edited.has(file) ? edited.get(file) : onDisk(file);
      if (typeof text !== 'string') return [];
      const readings = readingsOf(read)(fileAt(folder === undefined ? undefined : root)(foundAt)(text)).filter(
        (reading) => reading.loaded,
      );
      for (const { applies, cutAt } of readings) {
        if (loaded.get(file)?.applies === 'always') continue;
        loaded.set(file, { path: idOf(file), applies, text: text.slice(0, cutAt) });
      }
      return readings.filter(({ applies }) => applies === 'always');
    };
    for (const source of sources.get(agent) ?? []) {
      const created = [...edited.keys()].flatMap(finderOf(source));
      for (const { foundAt: start, folder } of [...filesOf(source), ...created])
        followImports(start, (foundAt, isImported) =>
          load({ foundAt, folder }, isImported ? readWithImports : source.read),
        );
    }
    return [...loaded.values()];
  };
}

/** Says where a source would find a file that may not exist yet, and may lie in a linked folder. */
function finderFor(root: string, source: Source): (file: string) => Sighting[] {
  const places = [[root, source.project ?? []] as const, ...Object.entries(source.user ?? {})];
  const finders = places.flatMap(([folder, globs], index) =>
    globs.map((glob) => {
      const base = path.join(folder, globBase(glob));
      const [realBase, matches] = [realPath(base), picomatch(glob, { dot: true })];
      return (file: string) => {
        if (!isInside(realBase, file)) return [];
        const foundAt = path.join(base, path.relative(realBase, file));
        return matches(relativePath(folder, foundAt)) ? [{ foundAt, folder: index === 0 ? '' : undefined }] : [];
      };
    }),
  );
  return (file) => finders.flatMap((find) => find(file));
}
