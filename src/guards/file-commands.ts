import path from 'node:path';
import { entryAt, isFolder } from '../project/file-kind';
import { resolveWord, type ShellCommand } from '../shell/commands';
import { afterOwnFlags, hasFlag, readArguments } from '../shell/options';
import type { Disk } from './disk';
import { deletedByFind } from './find-command';

export interface Touch {
  readonly file: string;
  readonly kind: 'write' | 'delete';
}

type Predict = (command: ShellCommand, disk: Disk) => Promise<Touch[]>;

const written = (files: readonly string[]) => files.map((file): Touch => ({ file, kind: 'write' }));
const deleted = (files: readonly string[]) => files.map((file): Touch => ({ file, kind: 'delete' }));

export async function touchesOf(command: ShellCommand, disk: Disk): Promise<Touch[]> {
  const redirected = written(await disk.expand(command.outputs, command.cwd));
  return [...redirected, ...((await PROGRAMS.get(command.program)?.(command, disk)) ?? [])];
}

function remove(takesFolders?: 'always'): Predict {
  return async ({ args, cwd }, disk) => {
    const { flags, operands } = readArguments(args);
    const recursive = takesFolders ?? hasFlag(flags, '-r', '-R', '--recursive');
    const targets = (await disk.expand(operands, cwd)).filter(
      (target) => recursive !== false || !entryAt(target)?.isDirectory(),
    );
    return deleted((await Promise.all(targets.map((target) => disk.filesIn(target)))).flat());
  };
}

function overwrite(...valueFlags: string[]): Predict {
  return async ({ args, cwd }, disk) => written(await disk.expand(readArguments(args, valueFlags).operands, cwd));
}

function transfer(sources: 'kept' | 'removed'): Predict {
  return async ({ args, cwd }, disk) => {
    const { operands, values } = readArguments(args, ['-t', '--target-directory', '-S']);
    const named = values.get('-t') ?? values.get('--target-directory');
    const from = await disk.expand(named ? operands : operands.slice(0, -1), cwd);
    const [destination] = await disk.expand(named ? [named] : operands.slice(1).slice(-1), cwd);
    const moves = from.map(async (source) => {
      const files = await disk.filesIn(source);
      const gone = sources === 'removed' ? deleted(files) : [];
      if (destination === undefined) return gone;
      const target = isFolder(destination) ? path.join(destination, path.basename(source)) : destination;
      return [...gone, ...written([target, ...files.map((file) => path.join(target, path.relative(source, file)))])];
    });
    return (await Promise.all(moves)).flat();
  };
}

const editInPlace: Predict = async ({ args, cwd }, disk) => {
  const { flags, operands } = readArguments(args, ['-e', '--expression', '-f', '--file']);
  if (!flags.some((flag) => /^(?:--in-place|-[nErszpla0-9]*i)/.test(flag))) return [];
  // The script is an operand too, and is told from the files by not being on the disk.
  return written((await disk.expand(operands, cwd)).filter(entryAt));
};

const touch: Predict = async (command, disk) =>
  (await overwrite('-d', '-r', '-t')(command, disk)).filter(({ file }) => !entryAt(file));

const dd: Predict = async ({ args, cwd }, disk) => {
  const outputs = args.filter((word) => word.value.startsWith('of='));
  return written(
    await disk.expand(
      outputs.map((word) => ({ ...word, value: word.value.slice(3) })),
      cwd,
    ),
  );
};

/** `git restore` and `git checkout` are left alone: they are how a mistake is mended. */
const git: Predict = async (command, disk) => {
  const valueFlags = ['-C', '-c', '--git-dir', '--work-tree'];
  const [subcommand, ...args] = afterOwnFlags(command.args, valueFlags);
  const folder = readArguments(command.args.slice(0, -args.length - 1), valueFlags).values.get('-C');
  const inner = { ...command, args, cwd: folder ? resolveWord(folder, command.cwd) : command.cwd };
  if (hasFlag(readArguments(args).flags, '-n', '--dry-run', '--cached')) return [];
  if (subcommand?.value === 'mv') return transfer('removed')(inner, disk);
  // Git expands a quoted glob by itself.
  const pathspecs = args.map((word) => (word.value.includes('*') ? { ...word, glob: word.glob ?? word.value } : word));
  return subcommand?.value === 'rm' ? remove()({ ...inner, args: pathspecs }, disk) : [];
};

const PROGRAMS = new Map<string, Predict>([
  ['rm', remove()],
  ['unlink', remove()],
  ['shred', remove()],
  ['rimraf', remove('always')],
  ['trash', remove('always')],
  ['mv', transfer('removed')],
  ['cp', transfer('kept')],
  ['ln', transfer('kept')],
  ['tee', overwrite()],
  ['truncate', overwrite('-s', '--size', '-r')],
  ['touch', touch],
  ['sed', editInPlace],
  ['perl', editInPlace],
  ['dd', dd],
  ['git', git],
  ['find', async (command, disk) => deleted(await deletedByFind(command, disk))],
]);
