import { existsSync } from 'node:fs';
import path from 'node:path';
import { entryAt, isFolder } from '../project/file-kind';
import { git, splitNames } from '../project/git';
import type { Project } from '../project/project';

const DEPENDENCIES =
  /(?:^|\/)(?:node_modules|bower_components|vendor|Pods|__pypackages__|\.yarn|\.pnp\.[\w.]+|[^/]+\.egg-info)(?:\/|$)/;

/** A Python environment may have any name. */
const ENVIRONMENT_MARKS = ['pyvenv.cfg', 'conda-meta'];

export interface WorkingFiles {
  /** What git tracks or would track, also in submodules. Some may have been deleted. */
  readonly files: string[];
  /** What git ignores and the project needs to run. Other ignored files are secrets or build output. */
  readonly dependencies: string[];
}

export async function listWorkingFiles(project: Project): Promise<WorkingFiles> {
  const list = async (...options: string[]) =>
    splitNames(await git(project, ['ls-files', '-z', '--exclude-standard', ...options])).map((name) =>
      name.replace(/\/$/, ''),
    );
  const [own, ignored] = await Promise.all([list('-co'), list('-oi', '--directory')]);
  const at = (name: string) => path.join(project.root, name);
  const isDependency = (name: string) =>
    DEPENDENCIES.test(name) || ENVIRONMENT_MARKS.some((mark) => existsSync(path.join(at(name), mark)));
  const found: WorkingFiles = { files: [], dependencies: outermost(ignored.filter(isDependency)) };

  for (const name of outermost(own, (folder) => !entryAt(at(folder))?.isDirectory())) {
    const entry = entryAt(at(name));
    if (isDependencyLink(project, name)) {
      found.dependencies.push(name);
    } else if (entry?.isDirectory() && existsSync(path.join(at(name), '.git'))) {
      const nested = await listWorkingFiles({ ...project, root: at(name) });
      for (const kind of ['files', 'dependencies'] as const)
        for (const inner of nested[kind]) found[kind].push(`${name}/${inner}`);
    } else if (entry?.isFile() || entry?.isSymbolicLink()) found.files.push(name);
  }
  return found;
}

/** The pattern `node_modules/` does not ignore a link to such a folder. */
export function isDependencyLink({ root }: Project, name: string): boolean {
  if (!/(?:^|\/)(?:node_modules|\.?venv)$/.test(name)) return false;
  return entryAt(path.join(root, name))?.isSymbolicLink() === true && isFolder(path.join(root, name));
}

/** Drops each name that lies under another. */
function outermost(names: readonly string[], covers: (folder: string) => boolean = () => true): string[] {
  const all = new Set(names);
  return [...all].filter((name) => !foldersAbove(name).some((folder) => all.has(folder) && covers(folder)));
}

export function foldersAbove(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}
