import { type CopyOptions, makeCopy, type ScratchCopy } from '../../copies/scratch-copy';
import { isEvalFile, type Project } from '../../project/project';
import type { Task } from './task';

/** The project at a task's `base`, or else as it now is, with no task, hidden test or answer in it. */
export function startingCopy(
  project: Project,
  { base }: Pick<Task, 'base'>,
  { omit, overlay, ...options }: Omit<CopyOptions, 'commit'> = {},
): Promise<ScratchCopy> {
  return makeCopy(project, {
    ...options,
    commit: base,
    omit: (file) => isEvalFile(file) || omit?.(file) === true,
    overlay: overlay?.filter(({ path }) => !isEvalFile(path)),
  });
}
