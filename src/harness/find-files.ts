import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import picomatch from 'picomatch';
import type { Source } from '../agents/formats/source';
import { entryAt } from '../project/file-kind';
import { listFiles } from '../project/git';
import { globBase } from '../project/globs';
import { realPath } from '../project/paths';
import type { Project } from '../project/project';

const MAX_DEPTH = 8;

/** Scripts that live in a hook folder bring these with them. */
const TOOL_CONFIGS = /(?:^|\/)(?:package(?:-lock)?|[tj]sconfig)\.json$/;

export interface Sighting {
  readonly foundAt: string;
  /** The project folder that it belongs to, from the root: '' or 'web/'. Undefined for the user's own files. */
  readonly folder: string | undefined;
}

/** Looks once for the files of all sources, and gives a function that says which belong to one. */
export async function findHarnessFiles(
  project: Project,
  sources: readonly Source[],
): Promise<(source: Source) => Sighting[]> {
  const globs = sources.flatMap((source) => source.project ?? []);
  return findTopFiles(project.root, sources, (await findNested(project, globs)).sort());
}

/** Those at the root and in the user's own folders. Of the subfolders' files, only those that are given. */
export function findTopFiles(
  root: string,
  sources: readonly Source[],
  nested: readonly string[] = [],
): (source: Source) => Sighting[] {
  const projectGlobs = sources.flatMap((source) => source.project ?? []);
  const userFolders = [...new Set(sources.flatMap((source) => Object.keys(source.user ?? {})))];
  const atRoot = search(root, projectGlobs);
  const atHome = userFolders.map((folder) =>
    search(
      folder,
      sources.flatMap((source) => source.user?.[folder] ?? []),
    ),
  );

  return (source) => {
    const inProject = matcher(source.project);
    const ownFolder = (file: string) =>
      projectFoldersAbove(file).find((folder) => inProject(file.slice(folder.length)));
    return [
      ...atRoot.filter((file) => inProject(file)).map((file) => ({ foundAt: path.join(root, file), folder: '' })),
      ...nested.flatMap((file) => {
        const folder = ownFolder(file);
        return folder ? [{ foundAt: path.join(root, file), folder }] : [];
      }),
      ...userFolders.flatMap((folder, index) => {
        const matches = matcher(source.user?.[folder]);
        return (atHome[index] ?? [])
          .filter((file) => matches(file))
          .map((file) => ({ foundAt: path.join(folder, file), folder: undefined }));
      }),
    ];
  };
}

/** The disk and not git is asked here, since agents also load ignored files and follow symlinks. */
function search(cwd: string, globs: string[]): string[] {
  const list = (folder: string, options?: { withFileTypes: true }) =>
    closesLoop(cwd, folder) ? [] : options ? readdirSync(folder, options) : readdirSync(folder);
  // A broken symlink is found too, so that it can be reported.
  const stat = (file: string) => (existsSync(file) ? statSync(file) : lstatSync(file));
  // Compiling a glob costs more than looking for its folder, and most agents have none here.
  const possible = [...new Set(globs)].filter((each) => entryAt(path.join(cwd, globBase(each))));
  if (possible.length === 0) return [];
  const found = glob.sync(possible, {
    cwd,
    dot: true,
    deep: MAX_DEPTH,
    onlyFiles: false,
    markDirectories: true,
    suppressErrors: true,
    fs: { readdirSync: list as glob.FileSystemAdapter['readdirSync'], statSync: stat },
  });
  return found.filter((file) => !file.endsWith('/')).sort();
}

/** Whether symlinks have led back to a folder that the walk is already in. A depth limit alone takes exponential time. */
function closesLoop(cwd: string, folder: string): boolean {
  const real = realPath(folder);
  if (real === folder) return false;
  for (let above = path.dirname(folder); above.length > cwd.length; above = path.dirname(above)) {
    if (realPath(above) === real) return true;
  }
  return false;
}

function findNested(project: Project, globs: readonly string[]): Promise<string[]> {
  return listFiles(project, [...new Set(globs.map((each) => `*/**/${each.replace(/\/.*/, '/**')}`))]);
}

/** Those that can be a project of their own: a file inside an agent's folder is part of a skill or the like. */
function projectFoldersAbove(file: string): string[] {
  const parts = file.split('/').slice(0, -1);
  const hidden = parts.findIndex((part) => part.startsWith('.') || part === 'node_modules');
  return parts
    .slice(0, hidden < 0 ? undefined : hidden)
    .map((_part, index) => `${parts.slice(0, index + 1).join('/')}/`);
}

function matcher(globs: readonly string[] = []): (file: string) => boolean {
  let matches: picomatch.Matcher | undefined;
  return (file) => (matches ??= picomatch([...globs], { dot: true }))(file) && !TOOL_CONFIGS.test(file);
}
