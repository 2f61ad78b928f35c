import type { Effects } from '../effects/effects';
import type { ShellCommand } from '../shell/commands';
import { afterOwnFlags, hasFlag, readArguments } from '../shell/options';

const NAMES_A_NEW_BRANCH = ['-b', '-B', '-c', '-C', '--create', '--orphan'];

/** The commands that surely act on one of the branches. */
export function onBranches(branches: readonly string[], effects: Effects): ShellCommand[] {
  const targets = branchesOf(effects);
  return effects.commands.filter((_command, index) =>
    targets[index]?.some((target) => target !== undefined && branches.includes(target)),
  );
}

/** For each command, the branches that it acts on. In another folder, the one checked out is not known. */
export function branchesOf({ commands, branch }: Effects): (string | undefined)[][] {
  let current = commands.length > 0 ? branch?.() : undefined;
  return commands.map(({ program, args, cwd }) => {
    const rest = program === 'git' ? afterOwnFlags(args, ['-C', '-c']) : [];
    const isElsewhere =
      cwd !== commands[0]?.cwd ||
      (program === 'git' && args.slice(0, -rest.length).some(({ value }) => value === '-C'));
    const here = isElsewhere ? undefined : current;
    const subcommand = rest[0]?.value;
    const { flags, operands, values } = readArguments(rest.slice(1), [...NAMES_A_NEW_BRANCH, '-o', '--push-option']);
    const names = operands.map(({ value }) => value);
    if (
      (subcommand === 'checkout' || subcommand === 'switch') &&
      !isElsewhere &&
      !rest.some(({ value }) => value === '--')
    ) {
      current = [...values.values()][0]?.value ?? names[0];
    }
    return subcommand === 'push' ? pushedTo(names.slice(1), flags, here) : [here];
  });
}

function pushedTo(
  refspecs: readonly string[],
  flags: readonly string[],
  here: string | undefined,
): (string | undefined)[] {
  if (hasFlag(flags, '--all', '--mirror', '--branches')) return [here, undefined];
  if (refspecs.length === 0) return hasFlag(flags, '--tags') ? [] : [here];
  return refspecs
    .map((refspec) => refspec.replace(/^(?:.*:|\+)?(?:refs\/heads\/)?/, ''))
    .map((name) => (name === 'HEAD' ? here : name));
}
