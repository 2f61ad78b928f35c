import { writeAccepted } from '../../config/accepted';
import { readConfig } from '../../config/read-config';
import type { CopyOptions, ScratchCopy } from '../../copies/scratch-copy';
import type { Project } from '../../project/project';
import { overlayOf } from '../arms/files';
import type { Slot } from '../runs/run';
import { startingCopy } from '../tasks/starting-copy';
import type { Setup } from './setup';

/** The task's code under the arm's harness, with the arm's config accepted. */
export async function trialCopy(
  { project, setup }: { readonly project: Project; readonly setup: Pick<Setup, 'arms' | 'starts'> },
  { task, arm }: Pick<Slot, 'task' | 'arm'>,
  options: Pick<CopyOptions, 'dependencies' | 'signal'> = {},
): Promise<ScratchCopy> {
  const start = setup.starts.get(task);
  const files = new Map([...(start?.files ?? []), ...(setup.arms.get(arm) ?? [])]);
  const copy = await startingCopy(
    project,
    { base: start?.commit },
    { ...options, omit: (name) => files.has(name), overlay: overlayOf(files) },
  );
  try {
    const config = readConfig(copy.project);
    if (config.exists) await writeAccepted(copy.project, config);
    return copy;
  } catch (error) {
    await copy.dispose();
    throw error;
  }
}
