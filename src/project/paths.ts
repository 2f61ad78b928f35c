import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export function relativePath(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, '/');
}

export function isInside(folder: string, file: string): boolean {
  const relative = relativePath(folder, file);
  return relative !== '..' && !relative.startsWith('../') && !path.isAbsolute(relative);
}

/** The folder itself, and each one above it. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Of a path from the root: the nearest first, and last `.`. */
export function foldersAbove(file: string): string[] {
  const folder = path.posix.dirname(file);
  return folder === file ? [] : [folder, ...foldersAbove(folder)];
}

/** How a file is named to people and in ids: from the root, from `~`, or in full. */
export function displayPath(root: string, file: string): string {
  if (isInside(root, file)) return ownPath(relativePath(root, file));
  const home = [homedir(), realPath(homedir())].find((folder) => isInside(folder, file));
  return home ? `~/${relativePath(home, file)}` : file;
}

/** The reverse of `displayPath`. */
export function absolutePath(root: string, shown: string): string {
  return shown.startsWith('~/') ? path.join(homedir(), shown.slice(2)) : path.resolve(root, shown);
}

/** A file of the repository, as `absolutePath` and plans take it. A folder there may be called `~`, and is not the home. */
export function ownPath(fromRoot: string): string {
  return fromRoot.startsWith('~/') ? `./${fromRoot}` : fromRoot;
}

/** Resolves the symlinks of a path whose last parts may not exist yet. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPath(parent), path.basename(file));
  }
}

/** One safe file name for any text. The end is kept, as that is where paths and ids differ. */
export function fileNameFor(text: string): string {
  return text.replace(/[^\w-]/g, (char) => `%${char.charCodeAt(0).toString(16)}`).slice(-180);
}
