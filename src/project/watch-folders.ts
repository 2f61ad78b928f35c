import { existsSync } from 'node:fs';
import path from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { isInside } from './paths';

interface ErrorLog {
  log(error: unknown): void;
}

/**
 * Folders that do not exist yet are reached from the nearest one that does. `isWanted` keeps the watcher out of
 * everything else, and is asked once without knowing whether the path is a folder.
 */
export function watchFolders(
  folders: readonly string[],
  isWanted: (file: string, isFolder: boolean | undefined) => boolean,
  onChange: () => void,
  errors: ErrorLog,
): FSWatcher {
  const nearest = (file: string): string =>
    existsSync(file) || file === path.dirname(file) ? file : nearest(path.dirname(file));
  const options = { ignoreInitial: true, ignorePermissionErrors: true, depth: 10 };
  return watch([...new Set(folders.map(nearest))], {
    ...options,
    ignored: (file, stats) => !isWanted(file, stats?.isDirectory()),
  })
    .on('all', onChange)
    .on('ready', onChange)
    .on('error', (error) => errors.log(error));
}

/** Files and folders, with all that is in them, whether or not they exist yet. */
export function watchPaths(targets: readonly string[], onChange: () => void, errors: ErrorLog): FSWatcher {
  const isWanted = (file: string) =>
    !/[/\\]node_modules$/.test(file) && targets.some((target) => isInside(target, file) || isInside(file, target));
  return watchFolders(
    targets.map((target) => path.dirname(target)),
    isWanted,
    onChange,
    errors,
  );
}
