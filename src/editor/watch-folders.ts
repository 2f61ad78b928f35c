import { existsSync } from 'node:fs';
import path from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import type { Messages } from './messages';

/**
 * Folders that do not exist yet are reached from the nearest one that does. `isWanted` keeps the watcher out of
 * everything else, and is asked once without knowing whether the path is a folder.
 */
export function watchFolders(
  folders: readonly string[],
  isWanted: (file: string, isFolder: boolean | undefined) => boolean,
  onChange: () => void,
  messages: Messages,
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
    .on('error', (error) => messages.log(error));
}
