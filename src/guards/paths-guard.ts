import type { GuardKind } from './kind';
import type { GuardOf } from './schema';
import { basesOf, changesIn, isAsWide } from './scope';

export const pathsKind: GuardKind<GuardOf<'paths'>> = {
  defaultFix: 'Leave it as it was. If the task cannot be done without this change, stop and ask the user.',
  mindsIgnoredFiles: true,

  judge(guard, effects) {
    const changes = changesIn(guard.paths, effects)
      .filter(({ kind }) => guard.only !== 'new' || kind === 'create')
      .filter(({ kind, before, after }) => kind !== 'change' || after() === undefined || after() !== before());
    const reason = guard.only === 'new' ? 'where no new file belongs' : 'which is protected';
    return changes.map(({ path, kind }) => ({
      path,
      message: `This ${effects.isFinal ? `${kind}s` : `would ${kind}`} ${path}, ${reason}.`,
    }));
  },

  describe: ({ paths, only }) => `${only === 'new' ? 'forbids new files in' : 'protects'} ${paths.join(', ')}`,
  watches: (guard) => basesOf(guard.paths),
  covers: (next, accepted) => isAsWide(next.paths, accepted.paths) && (!next.only || next.only === accepted.only),
};
