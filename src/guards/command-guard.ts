import path from 'node:path';
import type { Effects } from '../effects/effects';
import { oneLine } from '../project/wording';
import type { ShellCommand } from '../shell/commands';
import { hasFlag, isFlag, readArguments } from '../shell/options';
import { searching } from './bounded-regex';
import { exceptsNoMore, type GuardKind, includesAll, withExceptions } from './kind';
import { branchesOf, onBranches } from './on-branches';
import type { GuardOf } from './schema';

export const commandKind: GuardKind<GuardOf<'command'>> = {
  defaultFix: 'Find another way, or stop and ask the user.',

  judge(guard, effects) {
    return forbiddenIn(guard, effects)
      .slice(0, 1)
      .map((command) => ({ message: `This would run \`${oneLine(spell(command), 200)}\`, which is not allowed.` }));
  },

  describe({ program, args = [], flags = [], match, branches, except }) {
    return `forbids ${[program, ...args, flags.join('|'), match && `/${match}/`, branches && `on ${branches.join(', ')}`].filter(Boolean).join(' ')}${withExceptions({ except })}`;
  },

  watches: () => [],

  covers: (next, accepted) =>
    exceptsNoMore(next, accepted) &&
    (next.program === undefined || next.program === accepted.program) &&
    (next.match === undefined || next.match === accepted.match) &&
    (!next.branches || (accepted.branches !== undefined && includesAll(next.branches, accepted.branches))) &&
    (next.args ?? []).every((word, index) => word === accepted.args?.[index]) &&
    (!next.flags?.length || (Boolean(accepted.flags?.length) && includesAll(next.flags, accepted.flags ?? []))),
};

export type CommandException = NonNullable<GuardOf<'command'>['except']>[number];

export function forbiddenIn(guard: GuardOf<'command'>, effects: Effects): ShellCommand[] {
  const forbidden = forbiddenAmong(guard, guard.branches ? onBranches(guard.branches, effects) : effects.commands);
  // Only a command that is about to be caught pays for the exceptions.
  return forbidden.filter((command) => !guard.except?.some((exception) => isExcepted(exception, command, effects)));
}

function isExcepted(exception: CommandException, command: ShellCommand, effects: Effects): boolean {
  const { flags, operands } = readArguments(command.args);
  const actsOnlyOn = (branches: readonly string[]) => {
    const targets = branchesOf(effects)[effects.commands.indexOf(command)] ?? [];
    return targets.length > 0 && targets.every((target) => branches.some((branch) => fits(branch, target)));
  };
  // A variable, or what `xargs` adds, may stand for anything.
  const isSpelledOut = command.wrapper !== 'xargs' && command.args.every(({ known }) => known);
  return (
    (exception.command === undefined || (isSpelledOut && exception.command === spell(command))) &&
    (exception.flags ?? []).every((flag) => hasFlag(flags, flag)) &&
    (!exception.operands ||
      (isSpelledOut &&
        exception.operands.length === operands.length &&
        exception.operands.every((pattern, index) => fits(pattern, operands[index]?.value)))) &&
    (!exception.branches || actsOnlyOn(exception.branches))
  );
}

/** What follows a prefix must not lead back out of it, as `../` and a refspec's `:` do. */
function fits(pattern: string, word: string | undefined): boolean {
  if (word === undefined || !pattern.endsWith('*')) return word === pattern;
  return word.startsWith(pattern.slice(0, -1)) && !/\.\.|[:$]/.test(word.slice(pattern.length - 1));
}

/** Whichever branch they run on, and whatever the exceptions. */
export function forbiddenAmong(guard: GuardOf<'command'>, commands: readonly ShellCommand[]): ShellCommand[] {
  const named = commands.filter((command) => isNamedBy(guard, command));
  if (guard.match === undefined || named.length === 0) return named;
  const [regex, texts] = [new RegExp(guard.match), named.map(spell)];
  const matches = searching(guard.match, texts, () => texts.map((text) => regex.test(text)));
  return named.filter((_command, index) => matches[index]);
}

function isNamedBy({ program, args = [], flags = [] }: GuardOf<'command'>, command: ShellCommand): boolean {
  const [name, ...leading] = program?.trim().split(/\s+/) ?? [];
  if (name !== undefined && path.basename(name) !== command.program) return false;
  if (leading.length + args.length + flags.length === 0) return true;
  const words = withoutProse(command);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const given = words
    .slice(0, end)
    .filter(isFlag)
    .flatMap((flag) => [flag, flag.replace(/=.*/s, '')]);
  const required = [...leading, ...args];
  return (
    required.filter(isFlag).every((flag) => hasFlag(given, flag)) &&
    (flags.length === 0 || hasFlag(given, ...flags)) &&
    hasOperands(
      words,
      required.filter((word) => !isFlag(word)),
    )
  );
}

/** The first one is the subcommand, before which only flags and their values may stand. The rest follow in order. */
function hasOperands(words: readonly string[], [subcommand, ...rest]: readonly string[]): boolean {
  if (subcommand === undefined) return true;
  const mayBeValue = (index: number) => /^-[^=]+$/.test(words[index - 1] ?? '');
  let position = words.findIndex((word, index) => word === subcommand || (!isFlag(word) && !mayBeValue(index)));
  if (words[position] !== subcommand) return false;
  return rest.every((word) => (position = words.indexOf(word, position + 1)) >= 0);
}

/** A commit message or an echoed sentence may mention anything. */
function withoutProse({ program, args }: Pick<ShellCommand, 'program' | 'args'>): string[] {
  if (program === 'echo' || program === 'printf') return [];
  const words = args.map((word) => word.value);
  if (![program, ...words].some((word) => word === 'git' || word === 'gh')) return words;
  const takesProse = /^(?:-[a-z]*m|--(?:message|body|title|grep))$/;
  return words
    .filter((_word, index) => !takesProse.test(words[index - 1] ?? ''))
    .map((word) => word.replace(/^(--(?:message|body|title|grep))=.*|^(-a?m)(?=.*\s).*/s, '$1$2'));
}

export function spell(command: ShellCommand): string {
  const redirects = [
    ...command.inputs.map((word) => `< ${word.value}`),
    ...command.outputs.map(({ target }) => `> ${target.value}`),
  ];
  return [...command.assignments, command.program, ...withoutProse(command), ...redirects].join(' ').trim();
}
