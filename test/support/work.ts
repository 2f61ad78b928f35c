import type { Job, Work } from '../../src/runners/worker';
import { type WorkerChoice, workerFor } from '../../src/runners/workers';
import type { Scratch } from './scratch';

/** By default at the root, with the person's permissions and edits. */
export async function workIn(scratch: Scratch, choice: WorkerChoice, job: Partial<Job> = {}): Promise<Work> {
  return (await workerFor(scratch.project, choice)).work({ cwd: '.', prompt: 'Tidy up', tools: 'edits', ...job });
}
