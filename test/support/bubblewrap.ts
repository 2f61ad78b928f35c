import path from 'node:path';
import { condaPackages, findOnPath } from '../../scripts/tool-cache';

/** The path of `bwrap`: the machine's own, or else conda-forge's. */
export async function installBubblewrap(): Promise<string> {
  return findOnPath('bwrap') ?? path.join(await condaPackages('bubblewrap-0.11', ['bubblewrap=0.11']), 'bin/bwrap');
}
