import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { orNothing } from './or-nothing';

export function isFile(file: string): boolean {
  return statsOf(file, statSync)?.isFile() ?? false;
}

export function isFolder(file: string): boolean {
  return statsOf(file, statSync)?.isDirectory() ?? false;
}

/** The entry itself, without following a symlink. Undefined where there is none, or none that can be reached. */
export function entryAt(file: string): Stats | undefined {
  return statsOf(file, lstatSync);
}

/** None where the folder cannot be listed, as when its owner is clearing it up. */
export function entriesIn(folder: string): Dirent[] {
  return orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

function statsOf(file: string, stat: typeof statSync): Stats | undefined {
  return orNothing(() => stat(file, { throwIfNoEntry: false }));
}
