import path from 'node:path';
import { resolveWord, type ShellCommand } from '../shell/commands';
import { afterOwnFlags, hasFlag, readArguments } from '../shell/options';
import { literal, type ShellWord } from '../shell/words';
import { applyPatch } from './apply-patch';
import { filterOf, inputOf, outputOf, runFilter } from './command-output';
import type { Disk } from './disk';
import { EMPTY, UNKNOWN } from './effects';
import { deletedByFind, foundBy } from './find-command';

/** A project may well be kept in /dev/shm, which is an ordinary folder. */
const DEVICE = /^\/dev\/(?!shm\/)/;

type Predict = (command: ShellCommand, disk: Disk) => Promise<void>;

/** Does to the pretended disk what the command would do to the real one. */
export async function pretend(command: ShellCommand, disk: Disk): Promise<void> {
  if (command.conditions?.every((condition) => disk.mayHold(condition)) === false) {
    disk.hasSkippedFiles ||= mayWrite(command);
    return;
  }
  for (const { target, appends, isStdout } of command.outputs) {
    const [file] = await disk.expand([target], command.cwd);
    if (file === undefined || DEVICE.test(file)) continue;
    // The shell empties the file before the command reads it.
    if (!appends) disk.write(file, EMPTY);
    disk.append(file, isStdout ? await outputOf(command, disk) : UNKNOWN);
  }
  await (PROGRAMS.get(command.program) ?? PROGRAMS.get(command.program.toLowerCase()))?.(command, disk);
}

/** False where `pretend` would surely do nothing. */
export function mayWrite({ program, args, outputs }: ShellCommand): boolean {
  if (outputs.some(({ target }) => target.value !== '/dev/null')) return true;
  if (program === 'git') return args.some(({ value }) => value === 'mv' || value === 'rm');
  return program === 'sed' ? args.some(({ value }) => isInPlace(value)) : PROGRAMS.has(program.toLowerCase());
}

function isInPlace(word: string): boolean {
  return /^(?:--in-place|-[nErsuzpla0-9]*i)/.test(word);
}

export function isPredicted({ program }: ShellCommand): boolean {
  return PROGRAMS.has(program) && !/^(?:git|find|perl)$/.test(program);
}

function remove(takesFolders?: 'always'): Predict {
  return async ({ args, cwd, pipedFrom, wrapper }, disk) => {
    const { flags, operands } = readArguments(args);
    const recursive = takesFolders !== undefined || hasFlag(flags, '-r', '-R', '--recursive');
    const found = wrapper === 'xargs' && pipedFrom?.program === 'find' ? await foundBy(pipedFrom, disk, recursive) : [];
    for (const file of found) disk.delete(file);
    for (const target of await disk.expand(operands, cwd)) {
      const isFolder = disk.isPlainFolder(target);
      if (isFolder && !recursive) continue;
      for (const file of await disk.filesIn(target)) disk.delete(file);
      if (isFolder) disk.removeFolder(target);
    }
  };
}

function transfer(sources: 'kept' | 'removed'): Predict {
  return async ({ args, cwd }, disk) => {
    const { flags, operands, values } = readArguments(args, ['-t', '--target-directory', '-S']);
    const named = values.get('-t') ?? values.get('--target-directory');
    const from = await disk.expand(named ? operands : operands.slice(0, -1), cwd);
    const [destination] = await disk.expand(named ? [named] : operands.slice(1).slice(-1), cwd);
    // A move to somewhere unknown may be an honest one.
    if (destination === undefined) return;
    const isMerged = hasFlag(flags, '-T') || (operands.length === 2 && operands[0]?.value.endsWith('/.'));
    // Git knows no empty folder, so the names have to tell.
    const seemsFolder =
      disk.files.isPartial &&
      !disk.exists(destination) &&
      !path.extname(destination) &&
      path.extname(from[0] ?? '') !== '';
    const isInto = !isMerged && (disk.isFolder(destination) || from.length > 1 || seemsFolder);
    for (const source of from) {
      const target = isInto ? path.join(destination, path.basename(source)) : destination;
      const isFolder = disk.isPlainFolder(source);
      for (const file of await disk.filesIn(source, target)) {
        const copy = path.join(target, path.relative(source, file));
        if (hasFlag(flags, '-n', '--no-clobber') && disk.exists(copy)) continue;
        const isThere = disk.exists(file) || file === '/dev/null';
        const content = file === '/dev/null' ? EMPTY : isThere ? disk.read(file) : UNKNOWN;
        if (sources === 'removed') disk.delete(file);
        disk.write(copy, content);
      }
      if (isFolder && sources === 'removed') disk.removeFolder(source);
      if (isFolder) disk.makeFolder(target);
    }
  };
}

const tee: Predict = async (command, disk) => {
  const { flags, operands } = readArguments(command.args);
  const content = await inputOf(command, disk);
  for (const file of await disk.expand(operands, command.cwd)) {
    if (!DEVICE.test(file)) disk[hasFlag(flags, '-a', '--append') ? 'append' : 'write'](file, content);
  }
};

const truncate: Predict = async ({ args, cwd }, disk) => {
  const { flags, operands, values } = readArguments(args, ['-s', '--size', '-r']);
  const empties = flags.includes('-s0') || (values.get('-s') ?? values.get('--size'))?.value === '0';
  for (const file of await disk.expand(operands, cwd)) disk.write(file, empties ? EMPTY : UNKNOWN);
};

const editInPlace: Predict = async (command, disk) => {
  const { flags, operands } = readArguments(command.args, ['-e', '--expression', '-f', '--file']);
  if (!flags.some(isInPlace)) return;
  const args = command.args.flatMap((word) => {
    const others = isInPlace(word.value) ? word.value.replace(/^--in-place.*|i.*/, '') : word.value;
    // BSD's sed takes an empty word after -i.
    return others === '' || others === '-' ? [] : [others === word.value ? word : literal(others)];
  });
  const filter = args.every((word) => word.known) ? filterOf({ ...command, args }) : undefined;
  const words = filter?.words;
  const named = filter?.files.filter(({ glob }) => glob === undefined) ?? [];
  for (const file of await disk.expand(named, command.cwd)) disk.expect(file);
  // The script is an operand too, and is told from the files by not being on the disk.
  for (const file of await disk.expand(operands, command.cwd)) {
    if (disk.exists(file)) disk.write(file, words ? await runFilter('sed', words, disk.read(file), disk) : UNKNOWN);
  }
};

const touch: Predict = async ({ args, cwd }, disk) => {
  for (const file of await disk.expand(readArguments(args, ['-d', '-r', '-t']).operands, cwd)) {
    if (!disk.exists(file) && !disk.isFolder(file)) disk.write(file, EMPTY);
  }
};

const mkdir: Predict = async ({ args, cwd }, disk) => {
  for (const folder of await disk.expand(readArguments(args, ['-m']).operands, cwd)) disk.makeFolder(folder);
};

const dd: Predict = async ({ args, cwd }, disk) => {
  const outputs = args
    .filter((word) => word.value.startsWith('of='))
    .map((word) => ({ ...word, value: word.value.slice(3) }));
  for (const file of await disk.expand(outputs, cwd)) disk.write(file, UNKNOWN);
};

/** PowerShell's writers, as far as they read like a shell command. */
const setContent: Predict = async ({ args, cwd }, disk) => {
  const { operands, values } = readArguments(args, ['-Path', '-FilePath', '-LiteralPath', '-Value', '-Encoding']);
  const named = values.get('-Path') ?? values.get('-FilePath') ?? values.get('-LiteralPath') ?? operands[0];
  for (const file of await disk.expand(named ? [named] : [], cwd)) disk.write(file, UNKNOWN);
};

const patch: Predict = async (command, disk) => {
  const text = command.args[0]?.value ?? (await inputOf(command, disk))();
  if (text !== undefined && command.cwd !== undefined) applyPatch(text, command.cwd, disk);
};

/** `git restore` and `git checkout` are left alone: they are how a mistake is mended. */
const git: Predict = async (command, disk) => {
  const valueFlags = ['-C', '-c', '--git-dir', '--work-tree'];
  const [subcommand, ...args] = afterOwnFlags(command.args, valueFlags);
  const folder = readArguments(command.args.slice(0, -args.length - 1), valueFlags).values.get('-C');
  const inner = { ...command, args, cwd: folder ? resolveWord(folder, command.cwd) : command.cwd };
  if (hasFlag(readArguments(args).flags, '-n', '--dry-run', '--cached')) return;
  if (subcommand?.value === 'mv') await transfer('removed')(inner, disk);
  if (subcommand?.value !== 'rm') return;
  // Git expands a quoted glob by itself, into every folder.
  const isPattern = (word: ShellWord) => word.glob === undefined && word.value.includes('*');
  await remove()({ ...inner, args: args.filter((word) => !isPattern(word)) }, disk);
  for (const { value } of args.filter(isPattern)) {
    await find({ ...inner, args: ['.', '-path', `./${value}`, '-delete'].map(literal) }, disk);
  }
};

const find: Predict = async (command, disk) => {
  for (const file of await deletedByFind(command, disk)) disk.delete(file);
};

const PROGRAMS = new Map<string, Predict>(
  (
    [
      ['rm unlink shred', remove()],
      ['rimraf trash remove-item del', remove('always')],
      ['mv move-item', transfer('removed')],
      ['cp ln copy-item', transfer('kept')],
      ['set-content add-content clear-content out-file', setContent],
      ['sed perl', editInPlace],
      ['apply_patch applypatch', patch],
      ...Object.entries({ tee, truncate, touch, mkdir, dd, git, find }),
    ] satisfies [string, Predict][]
  ).flatMap(([names, predict]) => names.split(' ').map((name) => [name, predict] as const)),
);
