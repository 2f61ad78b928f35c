import path from 'node:path';
import { textOnDisk } from '../effects/file-text';
import { ImportGraph } from '../graph/import-graph';
import { isInProject, type Sources, type Target } from '../graph/source-tree';
import { orNothing } from '../project/or-nothing';
import type { Pause } from '../project/pace';
import type { Project } from '../project/project';
import { scriptName } from './components';
import { unitOf } from './links';
import { readFile } from './read-file';
import type { KnownFile, KnownImport, Manifest, Snapshot } from './snapshot';
import { manifestStamp, type Survey } from './survey';

/** A tsconfig may extend one that git ignores: a generated one, or one of an installed package. */
const MAY_BE_IGNORED = /(?:^|\/)(?:tsconfig[^/]*|node_modules\/.*)\.json$/;

export interface Progress {
  /** The file that was just read. */
  readonly file: string;
  readonly done: number;
  readonly total: number;
}

export interface Building {
  readonly pause: Pause;
  readonly onProgress?: (progress: Progress) => void;
  /** What was read for a snapshot that is not finished, so that cancelled work is not lost. */
  readonly readings: Map<string, KnownFile>;
}

/** Reads the files that changed. The others keep their imports, which are resolved again where that may matter. */
export async function buildSnapshot(
  project: Project,
  known: Snapshot | undefined,
  { stamps, changed, movesTargets }: Survey,
  { pause, onProgress, readings }: Building,
): Promise<Snapshot> {
  const before = new Map(known?.files.map((file) => [file.path, file]));
  const unread = [...stamps].filter(([file, stamp]) => (readings.get(file) ?? before.get(file))?.stamp !== stamp);
  for (const [index, [file, stamp]] of unread.entries()) {
    await pause();
    readings.set(file, { path: file, stamp, ...(await readFile(project, file)) });
    onProgress?.({ file, done: index + 1, total: unread.length });
  }

  const manifests = new Map(
    known?.manifests.filter((each) => !changed.has(each.path)).map((each) => [each.path, each]),
  );
  const graph = new ImportGraph(sourcesOf(project, stamps, manifests));
  const files: KnownFile[] = [];
  for (const name of stamps.keys()) {
    const file = readings.get(name) ?? before.get(name);
    if (file) files.push(movesTargets || readings.has(name) ? await resolved(graph, file, pause) : file);
  }
  return { builtAt: new Date().toISOString(), files, manifests: [...manifests.values()] };
}

/** Notes each file that a resolver opens in `manifests`, since a change to it may move any import. */
function sourcesOf(project: Project, stamps: Survey['stamps'], manifests: Map<string, Manifest>): Sources {
  const read = (file: string) => {
    if (!stamps.has(file) && !MAY_BE_IGNORED.test(file)) return undefined;
    const manifest = manifests.get(file) ?? {
      path: file,
      stamp: manifestStamp(project, file),
      text: orNothing(() => textOnDisk(path.join(project.root, file))),
    };
    manifests.set(file, manifest);
    return manifest.text;
  };
  return {
    read,
    has: (file) => stamps.has(file) || (isInProject(file) && read(file) !== undefined),
    files: () => Promise.resolve([...stamps.keys()]),
  };
}

async function resolved(graph: ImportGraph, file: KnownFile, pause: Pause): Promise<KnownFile> {
  if (!file.imports) return file;
  const imports: KnownImport[] = [];
  for (const imported of file.imports) {
    await pause();
    const target = await graph.targetOf(scriptName(file.path), imported);
    imports.push({ ...imported, target: target && nameOf(target) });
  }
  return { ...file, imports };
}

function nameOf({ files: [file = ''], exists }: Target): string | null {
  return exists ? unitOf(file) : null;
}
