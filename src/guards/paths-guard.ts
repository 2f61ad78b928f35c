import nodePath from 'node:path';
import type { Effects, FileChange } from '../effects/effects';
import type { ShellCommand } from '../shell/commands';
import type { GuardKind } from './kind';
import type { GuardOf } from './schema';
import { basesOf, changesIn, isAsWide } from './scope';

interface Extent {
  readonly does: string;
  readonly reason: string;
  forbids(change: FileChange, effects: Effects): boolean | Promise<boolean>;
}

const EXTENTS: Record<NonNullable<GuardOf<'paths'>['only']> | 'all', Extent> = {
  all: { does: 'protects', reason: 'which is protected', forbids: () => true },
  new: { does: 'forbids new files in', reason: 'where no new file belongs', forbids: ({ kind }) => kind === 'create' },
  deleted: { does: 'forbids deleting', reason: 'which must stay', forbids: ({ kind }) => kind === 'delete' },
  existing: {
    does: 'protects the existing files in',
    reason: 'which is protected',
    // An agent may go on working on the file that it has just added.
    forbids: ({ kind, path }, { isCommitted }) => kind !== 'create' && (isCommitted?.(path) ?? true),
  },
  'by-hand': {
    does: 'forbids edits by hand in',
    reason: 'which is not edited by hand',
    // A diff does not tell who wrote it, and deleting is how generating afresh starts.
    forbids: ({ kind, path }, { commands, isFinal }) =>
      kind !== 'delete' &&
      (commands.length === 0 ? !isFinal : commands.some((command) => typesInto(command, nodePath.basename(path)))),
  },
};

export const pathsKind: GuardKind<GuardOf<'paths'>> = {
  defaultFix: 'Leave it as it was. If the task cannot be done without this change, stop and ask the user.',
  mindsIgnoredFiles: true,

  async judge({ paths, only }, effects) {
    const extent = EXTENTS[only ?? 'all'];
    const violations = [];
    for (const change of changesIn(paths, effects)) {
      const { path, kind, before, after } = change;
      const isReal = () => kind !== 'change' || after() === undefined || after() !== before();
      if (!(await extent.forbids(change, effects)) || !isReal()) continue;
      violations.push({
        path,
        message: `This ${effects.isFinal ? `${kind}s` : `would ${kind}`} ${path}, ${extent.reason}.`,
      });
    }
    return violations;
  },

  describe: ({ paths, only }) => `${EXTENTS[only ?? 'all'].does} ${paths.join(', ')}`,
  watches: (guard) => basesOf(guard.paths),
  covers: (next, accepted) => isAsWide(next.paths, accepted.paths) && (!next.only || next.only === accepted.only),
};

/** Whether the command itself holds the text that it writes to a file of this name. */
function typesInto({ program, args, stdin, outputs, pipedFrom }: ShellCommand, name: string): boolean {
  if (/^(?:sed|perl)$/.test(program)) return args.some(({ value }) => /^-[a-z]*i|^--in-place/i.test(value));
  const isTyped =
    stdin !== undefined || [program, pipedFrom?.program].some((name) => name === 'echo' || name === 'printf');
  const targets = program === 'tee' ? args : outputs.map(({ target }) => target);
  return program === 'apply_patch' || (isTyped && targets.some(({ value }) => nodePath.basename(value) === name));
}
