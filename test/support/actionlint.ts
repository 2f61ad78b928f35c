import path from 'node:path';
import { condaPackages } from '../../scripts/tool-cache';
import type { Scratch } from './scratch';

const VERSION = '1.7.12';

/** What the real actionlint finds in a repository's workflows. It needs micromamba on PATH the first time. */
export async function actionlint(scratch: Scratch): Promise<string> {
  const prefix = await condaPackages(`actionlint-${VERSION}`, [`actionlint=${VERSION}`]);
  // Without these flags, the result would depend on what else is on PATH.
  const args = ['-oneline', '-shellcheck=', '-pyflakes='];
  const { exitCode, stdout, stderr } = await scratch.run(path.join(prefix, 'bin/actionlint'), args);
  return exitCode === 0 ? '' : stdout + stderr || `actionlint exited ${exitCode}`;
}
