// The runs that this window works on, and so can cancel.
import { MisslogError } from '../../project/errors';
import type { CommandContext } from '../commands/command-context';
import type { Repository } from '../workspace/repository';

/** By the project's root, as a tree has one run at a time. */
const driven = new Map<string, AbortController>();

export function isDrivenHere({ project }: Repository): boolean {
  return driven.has(project.root);
}

export async function whileDriving<Result>(
  repository: Repository,
  work: (cancelled: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const [{ root }, control] = [repository.project, new AbortController()];
  if (driven.has(root)) throw new MisslogError('This window already works on a run here. Wait for it, or cancel it.');
  driven.set(root, control);
  try {
    return await work(control.signal);
  } finally {
    driven.delete(root);
    repository.refreshSoon('state');
  }
}

export function cancelRun({ repository }: CommandContext): void {
  const own = driven.get(repository.project.root);
  if (!own) throw new MisslogError('This window works on no run. One in a terminal is cancelled there, with Ctrl+C.');
  own.abort(new MisslogError('It was cancelled.'));
}
