// The kinds that parse source code. Their judges and parsers load only when a file in their scope changes.
import { isDeepStrictEqual } from 'node:util';
import type { Effects } from '../effects/effects';
import { exceptsNoMore, type GuardKind, type Violation, withExceptions } from './kind';
import type { GuardOf } from './schema';
import { basesOf, changesIn, inScope, isAsWide } from './scope';

type Judge = (effects: Effects) => Promise<Violation[]>;

function keeping(what: string, defaultFix: string, load: () => Promise<Judge>): GuardKind<{ paths?: string[] }> {
  return {
    defaultFix,
    async judge({ paths }, effects) {
      // The judge sees every change, since the code that a test covers may lie outside the scope.
      const own = new Set(changesIn(paths, effects).map(({ path }) => path));
      const found = own.size > 0 ? await (await load())({ ...effects, changes: changesIn(undefined, effects) }) : [];
      return found.filter(({ path = '' }) => own.has(path));
    },
    describe: ({ paths }) => `keeps ${what} as strict${inScope(paths)}`,
    watches: () => [''],
    covers: (next, accepted) => isAsWide(next.paths, accepted.paths),
  };
}

export const keepTestsKind = keeping(
  'tests',
  'Keep the test as strict, and fix the code. To move a test, add it first; to drop a feature, remove its code first. ' +
    'If the test is wrong, tell the user.',
  async () => (await import('./keep-tests/judge-tests')).judgeTests,
);

export const keepChecksKind = keeping(
  'lint and type checks',
  'Fix what the check reports, and leave the check on. If the rule is wrong here, tell the user.',
  async () => (await import('./keep-checks/judge-checks')).judgeChecks,
);

export const layersKind: GuardKind<GuardOf<'layers'>> = {
  defaultFix: 'Move the code down a layer, or pass it in from above.',
  isConvention: true,
  async judge({ layers, except }, effects) {
    if (layers.every(({ paths }) => changesIn(paths, effects).length === 0)) return [];
    const { judgeLayers } = await import('./layers/judge-layers');
    return judgeLayers(layers, { ...effects, changes: changesIn(undefined, effects) }, except);
  },
  describe: (guard) => guard.layers.map(({ name }) => name).join(' < ') + withExceptions(guard),
  watches: ({ layers }) => layers.flatMap(({ paths }) => basesOf(paths)),
  covers: (next, accepted) => isDeepStrictEqual(next.layers, accepted.layers) && exceptsNoMore(next, accepted),
};
