import type { Checkpoint, Decision } from './decide';

/** An edit is no choice of its own: what the person changed in the file counts with any of these. */
export type Action = Exclude<Decision['action'], 'edit'>;

/** What a person can do at this checkpoint. */
export function actionsAt({ step, versions, earlier }: Checkpoint): Action[] {
  const canPick = step.tools === 'read-only' && versions.length > 1;
  const all: Action[] = ['approve', 'comment', 'retry', 'pick', 'send-back', 'stop'];
  return all.filter((action) => (action === 'pick' ? canPick : action !== 'send-back' || earlier.length > 0));
}

export function leavesOpen(action: Action): boolean {
  return action === 'comment' || action === 'pick';
}
