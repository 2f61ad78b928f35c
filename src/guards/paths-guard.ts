import { globBase, pathMatcher } from '../project/globs';
import { type GuardKind, includesAll } from './kind';
import type { PathsGuard } from './schema';

const wanted = (guard: PathsGuard) => guard.paths.filter((glob) => !glob.startsWith('!'));
const exceptions = (guard: PathsGuard) => guard.paths.filter((glob) => glob.startsWith('!'));

export const pathsKind: GuardKind<PathsGuard> = {
  defaultFix: 'Leave it as it is. If the task cannot be done without this change, stop and ask the user.',

  judge(guard, { changes }) {
    if (changes.length === 0) return [];
    const matches = pathMatcher(guard.paths);
    const hits = changes.filter(({ path }) => !path.startsWith('../') && matches(path));
    return [...new Map(hits.map((change) => [change.path, change])).values()].map(({ path, kind }) => ({
      path,
      message: `This would ${kind === 'delete' ? 'delete' : 'change'} ${path}, which is protected.`,
    }));
  },

  describe: (guard) => `protects ${guard.paths.join(', ')}`,

  watches: (guard) => (wanted(guard).length > 0 ? wanted(guard).map(globBase) : ['']),

  covers: (next, accepted) =>
    includesAll(wanted(next), wanted(accepted)) &&
    includesAll(exceptions(accepted), exceptions(next)) &&
    // Exceptions alone stand for everything else.
    (wanted(accepted).length > 0 || wanted(next).length === 0),
};
