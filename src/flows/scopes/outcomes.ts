// How the work of runs was received.
import type { Project } from '../../project/project';
import { groupBy } from '../../project/group-by';
import { listRuns } from '../runs/store';
import { type Reaction, readReactions } from '../stages/reactions';

export type Accepted = Reaction & { readonly version: number };

export interface RunCorrections {
  readonly run: string;
  readonly flow: string;
  readonly startedAt: string;
  /** The sum of the four that follow. */
  readonly corrections: number;
  readonly edits: number;
  readonly comments: number;
  /** Retries, and work that a person sent back. */
  readonly reruns: number;
  readonly picks: number;
  readonly isAbandoned: boolean;
}

/** For each artefact of each run, the version that a person approved, unless they later had it done again. */
export function acceptedAmong(reactions: readonly Reaction[]): Accepted[] {
  const verdicts = reactions.filter(({ action }) => action !== 'comment' && action !== 'abandon');
  const last = new Set(new Map(verdicts.map((each) => [`${each.run} ${each.artefact}`, each])).values());
  return verdicts.filter(
    (each): each is Accepted => last.has(each) && each.action === 'approve' && each.version !== undefined,
  );
}

/** The oldest first. A run in which nobody looked at an artefact says nothing, and is left out. */
export function correctionsPerRun(project: Project): RunCorrections[] {
  const byRun = groupBy(readReactions(project), ({ run }) => run);
  return listRuns(project)
    .reverse()
    .flatMap(({ id, flow, startedAt }) => {
      const own = byRun.get(id) ?? [];
      const count = (...actions: Reaction['action'][]) => own.filter(({ action }) => actions.includes(action)).length;
      if (own.length === count('abandon')) return [];
      const kinds = {
        edits: count('edit'),
        comments: count('comment'),
        reruns: count('retry', 'send-back'),
        picks: count('pick'),
      };
      const corrections = Object.values(kinds).reduce((sum, each) => sum + each);
      return { run: id, flow: flow.name, startedAt, corrections, ...kinds, isAbandoned: count('stop', 'abandon') > 0 };
    });
}
