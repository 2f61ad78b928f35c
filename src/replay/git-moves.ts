// What a past git command did to the branch and to uncommitted work, as far as its words say.
import { resolveWord, type ShellCommand } from '../shell/commands';
import { afterOwnFlags, hasFlag, readArguments } from '../shell/options';

export interface GitMove {
  readonly branch?: string;
  /** Files and folders that are as the commit has them again. */
  readonly restored?: readonly string[];
  /** Any uncommitted text may have changed. */
  readonly isSweeping?: boolean;
}

const NEW_BRANCH = ['-b', '-B', '-c', '-C'];

export function gitMoveOf({ program, args, cwd }: ShellCommand): GitMove | undefined {
  if (program !== 'git' || args[0]?.value === '-C') return undefined;
  const [subcommand, ...rest] = afterOwnFlags(args, ['-c']);
  const verb = subcommand?.value ?? '';
  if (!/^(?:checkout|switch|restore|reset|stash|apply)$/.test(verb)) return undefined;
  const { flags, operands, values } = readArguments(rest, NEW_BRANCH);
  if (verb === 'reset') return { isSweeping: hasFlag(flags, '--hard') };
  if (verb === 'stash' || verb === 'apply')
    return { isSweeping: !/^(?:list|show|drop)$/.test(operands[0]?.value ?? '') };
  if (hasFlag(flags, '--staged') && !hasFlag(flags, '--worktree')) return undefined;
  const [created] = values.values();
  const namesFiles =
    verb === 'restore' || rest.length > flags.length + 1 || /\.[a-z]*$/i.test(operands[0]?.value ?? '');
  if (created || verb === 'switch' || !namesFiles) return { branch: (created ?? operands[0])?.value };
  return { restored: operands.flatMap((word) => resolveWord(word, cwd) ?? []) };
}
