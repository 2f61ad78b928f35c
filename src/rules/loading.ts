// What each agent loads when it is started at the root, as the files are or as edits would leave them.
import path from 'node:path';
import picomatch from 'picomatch';
import { AGENTS } from '../agents/agents';
import { followImports, readWithImports } from '../agents/formats/instructions';
import type { Reading, Source } from '../agents/formats/source';
import { findTopFiles } from '../harness/find-files';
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
  // An empty list may well be a constant, which says nothing about when the files were read.
  if (items.length > 0) loadings.set(items, loading);
  return loading;
}

async function survey(root: string): Promise<Loading> {
  const steering = async (agent: (typeof AGENTS)[number]) =>
    [agent.id, (await agent.sources(root)).filter(({ kind }) => kind === 'steering')] as const;
  const sources = new Map(await Promise.all(AGENTS.map(steering)));
  const filesOf = remembered(findTopFiles(root, [...sources.values()].flat()));
  const real = remembered(realPath);
  const onDisk = remembered((file: string) => orNothing(() => readText(file)));
  const readingsOf = remembered((read: Source['read']) =>
    remembered((foundAt: string) =>
      remembered((text: string) => read({ path: displayPath(root, real(foundAt)), foundAt, text, root, folder: root })),
    ),
  );

  return (agent, edits = []) => {
    const edited = new Map(edits.map((edit) => [real(absolutePath(root, edit.path)), edit.after]));
    const loaded = new Map<string, Loaded>();
    const load = (foundAt: string, read: Source['read']): Reading[] => {
      const file = real(foundAt);
      const text = edited.has(file) ? edited.get(file) : onDisk(file);
      if (typeof text !== 'string') return [];
      const readings = readingsOf(read)(foundAt)(text).filter((reading) => reading.loaded);
      for (const { applies, cutAt } of readings) {
        if (loaded.get(file)?.applies === 'always') continue;
        loaded.set(file, { path: displayPath(root, file), applies, text: text.slice(0, cutAt) });
      }
      return readings.filter(({ applies }) => applies === 'always');
    };
    for (const source of sources.get(agent) ?? []) {
      const created = [...edited.keys()].flatMap((file) => namesFor(root, source, file));
      for (const start of new Set([...filesOf(source).map(({ foundAt }) => foundAt), ...created]))
        followImports(start, (foundAt, isImported) => load(foundAt, isImported ? readWithImports : source.read));
    }
    return [...loaded.values()];
  };
}

/** Where a source would find a file that may not exist yet, and may lie in a linked folder. */
function namesFor(root: string, source: Source, file: string): string[] {
  const places = [[root, source.project ?? []] as const, ...Object.entries(source.user ?? {})];
  return places.flatMap(([folder, globs]) =>
    globs.flatMap((glob) => {
      const base = path.join(folder, globBase(glob));
      if (!isInside(realPath(base), file)) return [];
      const foundAt = path.join(base, path.relative(realPath(base), file));
      return picomatch.isMatch(relativePath(folder, foundAt), glob, { dot: true }) ? [foundAt] : [];
    }),
  );
}
