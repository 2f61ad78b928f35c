import { type CopyOptions, makeCopy, type ScratchCopy } from '../../copies/scratch-copy';
import { isEvalFile, type Project } from '../../project/project';
import type { Task } from './task';

export interface StartOptions extends Omit<CopyOptions, 'commit'> {
  /** Where a task without a `base` starts: the working tree, or any name of a commit. By default, HEAD. */
  readonly from?: 'working-tree' | { readonly commit: string };
}

/** The project as an agent finds it at the start of a task, with no task, hidden test or answer in it. */
export function startingCopy(
  project: Project,
  { base }: Pick<Task, 'base'>,
  { from = { commit: 'HEAD' }, omit, overlay, ...options }: StartOptions = {},
): Promise<ScratchCopy> {
  return makeCopy(project, {
    ...options,
    commit: base ?? (from === 'working-tree' ? undefined : from.commit),
    omit: (file) => isEvalFile(file) || omit?.(file) === true,
    overlay: overlay?.filter(({ path }) => !isEvalFile(path)),
  });
}
