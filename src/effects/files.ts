import path from 'node:path';
import type { Options } from 'fast-glob';
import { entryAt, isFolder } from '../project/file-kind';
import { realPath } from '../project/paths';
import type { Content } from './effects';
import { textOnDisk } from './file-text';

/** The files that a call starts from, by absolute path: today's, or those of a past moment. */
export interface Files {
  /** It may lack files that are there, so one that a call edits or deletes is taken to exist. */
  readonly isPartial: boolean;
  /** Whether programs such as `sed` may be run to work out a text. */
  readonly mayRunFilters: boolean;
  /** Of the entry itself: a link is a file. */
  kindOf(file: string): 'file' | 'folder' | undefined;
  /** Through links. */
  isFolder(file: string): boolean;
  realPath(file: string): string;
  text(file: string): Content;
  /** The files and folders that a shell's glob names. */
  matching(glob: string, cwd: string | undefined): string[] | Promise<string[]>;
  /** The files in a folder and below, without dependencies. */
  below(folder: string): string[] | Promise<string[]>;
}

export const PRESENT_FILES: Files = {
  isPartial: false,
  mayRunFilters: true,
  kindOf(file) {
    const entry = entryAt(file);
    return entry && (entry.isDirectory() ? 'folder' : 'file');
  },
  isFolder,
  realPath,
  text: (file) => () => textOnDisk(file),
  matching: (glob, cwd) => search(glob, { cwd, globstar: false, onlyFiles: false }),
  below: (cwd) => search('**', { cwd, dot: true, followSymbolicLinks: false, ignore: ['**/{node_modules,.git}/**'] }),
};

/** Loaded late: most commands name no glob and no folder. */
async function search(pattern: string, options: Options): Promise<string[]> {
  const { default: glob } = await import('fast-glob');
  const found = glob.sync(pattern, { ...options, absolute: true, suppressErrors: true });
  return found.map((file) => path.normalize(file));
}
