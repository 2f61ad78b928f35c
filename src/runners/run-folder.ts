import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { makeScratchFolderIn } from '../copies/scratch-folder';
import { realPath } from '../project/paths';
import { misslogHome } from '../project/project';

/** What one run has to itself. In the temp of macOS, the paths of its sockets would be too long. */
export interface RunFolder {
  /** Holds the folders of all runs. */
  readonly parent: string;
  readonly home: string;
  readonly temp: string;
}

/** The folder may hold credentials, so it goes when the work ends, when we exit, or else at the next run. */
export async function withRunFolder<Value>(work: (folder: RunFolder) => Promise<Value>): Promise<Value> {
  const parent = realPath(path.join(misslogHome(), 'working'));
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const own = makeScratchFolderIn(parent);
  const folder = { parent, home: path.join(own.path, 'home'), temp: path.join(own.path, 'tmp') };
  try {
    for (const each of [folder.home, folder.temp]) mkdirSync(each, { mode: 0o700 });
    return await work(folder);
  } finally {
    // What a stray process keeps from being removed is no reason to lose the work.
    await own.remove().catch(() => undefined);
  }
}
