import path from 'node:path';
import glob from 'fast-glob';
import picomatch from 'picomatch';
import type { Source } from '../agents/formats/source';
import { listFiles } from '../project/git';
import type { Project } from '../project/project';

/** Also ends a loop of symlinks. */
const MAX_DEPTH = 8;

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
  const projectGlobs = sources.flatMap((source) => source.project ?? []);
  const userFolders = [...new Set(sources.flatMap((source) => Object.keys(source.user ?? {})))];
  const [atRoot, nested, atHome] = await Promise.all([
    search(project.root, projectGlobs),
    findNested(project, projectGlobs),
    Promise.all(
      userFolders.map((folder) =>
        search(
          folder,
          sources.flatMap((source) => source.user?.[folder] ?? []),
        ),
      ),
    ),
  ]);

  return (source) => {
    const inProject = matcher(source.project);
    const ownFolder = (file: string) => foldersAbove(file).find((folder) => inProject(file.slice(folder.length)));
    return [
      ...atRoot
        .filter((file) => inProject(file))
        .map((file) => ({ foundAt: path.join(project.root, file), folder: '' })),
      ...nested.flatMap((file) => {
        const folder = ownFolder(file);
        return folder ? [{ foundAt: path.join(project.root, file), folder }] : [];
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
async function search(cwd: string, globs: string[]): Promise<string[]> {
  const options = { cwd, dot: true, deep: MAX_DEPTH, onlyFiles: false, markDirectories: true, suppressErrors: true };
  const found = await glob([...new Set(globs)], options);
  return found.filter((file) => !file.endsWith('/')).sort();
}

function findNested(project: Project, globs: readonly string[]): Promise<string[]> {
  return listFiles(project, [...new Set(globs.map((each) => `*/**/${each.replace(/\/.*/, '/**')}`))]);
}

/** Those that can be a project of their own: a file inside an agent's folder is part of a skill or the like. */
function foldersAbove(file: string): string[] {
  const parts = file.split('/').slice(0, -1);
  const hidden = parts.findIndex((part) => part.startsWith('.') || part === 'node_modules');
  return parts
    .slice(0, hidden < 0 ? undefined : hidden)
    .map((_part, index) => `${parts.slice(0, index + 1).join('/')}/`);
}

function matcher(globs: readonly string[] = []): (file: string) => boolean {
  return picomatch([...globs], { dot: true });
}
