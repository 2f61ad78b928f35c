import type { Stats } from 'node:fs';
import path from 'node:path';
import { entryAt } from '../project/file-kind';
import { listFilesWithoutEvals } from '../project/git';
import type { Pause } from '../project/pace';
import { realPath } from '../project/paths';
import type { Project } from '../project/project';
import { isReadable } from './components';
import type { Snapshot } from './snapshot';

/** How the disk differs from a snapshot. No file is opened to learn it. */
export interface Survey {
  /** Every file of the project, in order. */
  readonly stamps: ReadonlyMap<string, string>;
  /** New, changed and deleted. */
  readonly changed: ReadonlySet<string>;
  /** Whether the import of a file that did not change may now lead elsewhere. */
  readonly movesTargets: boolean;
}

export async function survey(project: Project, known: Snapshot | undefined, pause: Pause): Promise<Survey> {
  const stamps = new Map<string, string>();
  for (const file of (await listFilesWithoutEvals(project)).sort()) {
    await pause();
    const entry = entryAt(path.join(project.root, file));
    // Git also lists deleted files and submodules. Of a file that is not read, it only matters that it is there.
    if (entry && !entry.isDirectory()) stamps.set(file, isReadable(file) ? stampOf(entry) : '');
  }
  const before = new Map(known?.files.map((file) => [file.path, file.stamp]));
  const touched = [...stamps.keys()].filter((file) => before.get(file) !== stamps.get(file));
  const deleted = [...before.keys()].filter((file) => !stamps.has(file));
  const manifests: string[] = [];
  for (const { path: file, stamp } of known?.manifests ?? []) {
    await pause();
    if (manifestStamp(project, file) !== stamp) manifests.push(file);
  }
  return {
    stamps,
    changed: new Set([...touched, ...deleted, ...manifests]),
    movesTargets: deleted.length + manifests.length > 0 || touched.some((file) => !before.has(file)),
  };
}

export function manifestStamp(project: Project, file: string): string {
  const absolute = path.join(project.root, file);
  const own = entryAt(absolute);
  const entry = own?.isSymbolicLink() ? entryAt(realPath(absolute)) : own;
  return entry ? stampOf(entry) : '';
}

function stampOf({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs}`;
}
