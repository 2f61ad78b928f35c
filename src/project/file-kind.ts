import { lstatSync, type Stats, statSync } from 'node:fs';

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

function statsOf(file: string, stat: typeof statSync): Stats | undefined {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
