import { MisslogError } from '../project/errors';
import { git, splitNames } from '../project/git';
import type { Project } from '../project/project';
import { listed } from '../project/wording';

/** A set-up for one clone alone cannot hide a file that git already tracks. */
export async function refuseTracked(project: Project, files: readonly string[], advice = ''): Promise<void> {
  const tracked = splitNames(await git(project, ['ls-files', '-z', '--', ...files]));
  if (tracked.length > 0)
    throw new MisslogError(
      `Git already tracks ${listed(tracked)}, so this set-up cannot be kept out of it. ${advice}`.trim(),
    );
}
