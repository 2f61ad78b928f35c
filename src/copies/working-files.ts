import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { entryAt, isFolder } from '../project/file-kind';
import { git, splitNames } from '../project/git';
import { foldersAbove, isInside, realPath } from '../project/paths';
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
    (DEPENDENCIES.test(name) || ENVIRONMENT_MARKS.some((mark) => existsSync(path.join(at(name), mark)))) &&
    !leadsAbove(project, name);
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
export function isDependencyLink(project: Project, name: string): boolean {
  if (!/(?:^|\/)(?:node_modules|\.?venv)$/.test(name)) return false;
  const file = path.join(project.root, name);
  return entryAt(file)?.isSymbolicLink() === true && isFolder(file) && !leadsAbove(project, name);
}

/** A link to dependencies is followed. One to the project, the home or above them would have all of that copied. */
function leadsAbove({ root }: Project, name: string): boolean {
  const target = realPath(path.join(root, name));
  return [root, realPath(homedir())].some((folder) => isInside(target, folder));
}

/** Drops each name that lies under another. */
function outermost(names: readonly string[], covers: (folder: string) => boolean = () => true): string[] {
  const all = new Set(names);
  return [...all].filter((name) => !foldersAbove(name).some((folder) => all.has(folder) && covers(folder)));
}
