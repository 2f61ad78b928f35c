// What a command would print, for the few programs whose output is a plain function of their input.
import type { ShellCommand } from '../shell/commands';
import { readArguments } from '../shell/options';
import type { ShellWord } from '../shell/words';
import { type Disk, joined } from './disk';
import { type Content, EMPTY, UNKNOWN } from './effects';
import { plainFilter } from './plain-filters';

/** These are really run, so only flags are let through with which they read no file and write none. */
const FILTERS: Record<string, { valueFlags: string[]; switches: RegExp; takesScript?: boolean }> = {
  sed: {
    valueFlags: ['-e', '--expression'],
    switches: /^(?:-[nErsuz]+e?|--(?:quiet|silent|regexp-extended|null-data|posix))$/,
    takesScript: true,
  },
  grep: {
    valueFlags: ['-e', '-m', '-A', '-B', '-C'],
    switches: /^(?:-[viEFGPwxocnhqsa]+e?|-[mABC]\d+|--(?:invert-match|ignore-case|extended-regexp|fixed-strings))$/,
    takesScript: true,
  },
  head: { valueFlags: ['-n', '-c'], switches: /^-[nc]?[-+]?\d+$/ },
  tail: { valueFlags: ['-n', '-c'], switches: /^-[nc]?[-+]?\d+$/ },
};

export async function outputOf(command: ShellCommand, disk: Disk): Promise<Content> {
  const { program, args, cwd } = command;
  if (program === ':' || program === 'true' || (program === '' && !command.isGroup)) return EMPTY;
  if (args.some((word) => !word.known)) return UNKNOWN;
  if (program === 'tee') return inputOf(command, disk);
  if (program === 'echo' || program === 'printf') {
    const words = args.map((word) => word.value);
    return args.some((word) => word.glob !== undefined) ? UNKNOWN : runFilter(program, words, EMPTY, disk);
  }
  const filter = program === 'cat' ? { files: readArguments(args).operands, words: [] } : filterOf(command);
  if (!filter) return UNKNOWN;
  const files = await disk.expand(filter.files, cwd);
  if (files.length < filter.files.length) return UNKNOWN;
  const input = files.length > 0 ? joined(files.map((file) => disk.read(file))) : await inputOf(command, disk);
  if (program === 'cat') return filter.files.length === args.length ? input : UNKNOWN;
  return files.length > 1 ? UNKNOWN : runFilter(program, filter.words, input, disk);
}

/** A filter's words, apart from the files that it reads. */
export function filterOf({ program, args }: ShellCommand): { words: string[]; files: ShellWord[] } | undefined {
  const filter = Object.hasOwn(FILTERS, program) ? FILTERS[program] : undefined;
  if (!filter) return undefined;
  const { flags, operands, values } = readArguments(args, filter.valueFlags);
  if (!flags.every((flag) => filter.valueFlags.includes(flag) || filter.switches.test(flag))) return undefined;
  const files = operands.slice(filter.takesScript && !values.has('-e') && !values.has('--expression') ? 1 : 0);
  return { words: args.filter((word) => !files.includes(word)).map((word) => word.value), files };
}

/** Runs the system's own program on the text. A sed without GNU's sandbox refuses, and the result is unknown. */
export async function runFilter(
  program: string,
  words: readonly string[],
  input: Content,
  disk: Disk,
): Promise<Content> {
  const plain = plainFilter(program, words);
  if (plain) {
    return () => {
      const text = input();
      return text === undefined ? undefined : plain(text);
    };
  }
  if (!disk.files.mayRunFilters) return UNKNOWN;
  const { spawnSync } = await import('node:child_process');
  return () => {
    const text = input();
    if (text === undefined) return undefined;
    const options = {
      input: text,
      encoding: 'utf8',
      timeout: 1000,
      env: { PATH: '/usr/bin:/bin', LC_ALL: 'C.UTF-8' },
    } as const;
    const { status, stdout } = spawnSync(program, program === 'sed' ? ['--sandbox', ...words] : words, options);
    return status === 0 || (program === 'grep' && status === 1) ? stdout : undefined;
  };
}

export async function inputOf({ stdin, inputs, pipedFrom, cwd }: ShellCommand, disk: Disk): Promise<Content> {
  if (stdin) return () => (stdin.known ? stdin.value : undefined);
  const [file] = await disk.expand(inputs, cwd);
  if (file) return disk.read(file);
  return pipedFrom ? outputOf(pipedFrom, disk) : UNKNOWN;
}
