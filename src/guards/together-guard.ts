import { listed } from '../project/wording';
import type { GuardKind } from './kind';
import type { GuardOf } from './schema';
import { changesIn, isAsWide } from './scope';

export const togetherKind: GuardKind<GuardOf<'together'>> = {
  defaultFix: 'Make the change that goes with it. If none is needed, tell the user why.',

  judge({ when, also }, effects) {
    // Before the end of a turn, the other half may still come.
    if (!effects.isFinal) return [];
    const changes = changesIn(when, effects);
    const goesAway = changes.every(({ kind }) => kind === 'delete');
    const companions = changesIn(also, effects);
    // Deleting a test is no way to bring one.
    if (companions.some(({ kind }) => kind !== 'delete' || goesAway)) return [];
    return changes
      .filter((change) => !companions.includes(change))
      .map(({ path }) => ({
        path,
        message: `A change to ${path} comes with one to ${listed(also, 'or')}, and there is none.`,
      }));
  },

  describe: ({ when, also }) => `${when.join(', ')} changes with ${also.join(', ')}`,
  watches: () => [],
  covers: (next, accepted) => isAsWide(next.when, accepted.when) && isAsWide(accepted.also, next.also),
};
