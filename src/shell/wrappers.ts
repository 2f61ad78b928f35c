import { afterOwnFlags, hasFlag, readArguments } from './options';
import type { ShellWord } from './words';

export const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh']);

/** Programs that run another command, with those of their flags that take a value. */
const WRAPPERS = new Map<string, readonly string[]>([
  ['builtin', []],
  ['bunx', []],
  ['command', []],
  ['doas', ['-u']],
  ['env', ['-u', '-C', '--chdir']],
  ['exec', ['-a']],
  ['nice', ['-n']],
  ['nohup', []],
  ['npx', ['-p', '--package']],
  ['stdbuf', ['-i', '-o', '-e']],
  ['sudo', ['-u', '-g', '-h', '-p', '-C', '-D']],
  ['time', ['-f', '-o']],
  ['timeout', ['-s', '-k']],
  ['xargs', ['-I', '-n', '-P', '-L', '-d']],
]);

const WRAPPING_SUBCOMMANDS = /^(?:(?:npm|pnpm|yarn|bundle) exec|(?:pnpm|yarn) dlx|(?:uv|poetry) run)$/;

/** The command that a wrapper such as `sudo` or `npx` goes on to run. Empty for any other program. */
export function wrappedCommand(program: string, args: readonly ShellWord[]): readonly ShellWord[] {
  if (WRAPPING_SUBCOMMANDS.test(`${program} ${args[0]?.value ?? ''}`)) return afterOwnFlags(args.slice(1));
  if (program === 'find') {
    const start = args.findIndex((word) => /^-exec(?:dir)?$/.test(word.value));
    const end = args.findIndex((word, index) => index > start && /^[;+]$/.test(word.value));
    return start < 0 ? [] : args.slice(start + 1, end);
  }
  const valueFlags = WRAPPERS.get(program);
  const onlyLooksUp = program === 'command' && /^-[vV]$/.test(args[0]?.value ?? '');
  if (!valueFlags || onlyLooksUp) return [];
  const rest = afterOwnFlags(args, valueFlags).slice(program === 'timeout' ? 1 : 0);
  const start = rest.findIndex((word) => !/^\w+=/.test(word.value));
  return start < 0 ? [] : rest.slice(start);
}

/** The shell source that `sh -c`, `eval` or a shell reading a heredoc would run. */
export function inlineScript(program: string, args: readonly ShellWord[], stdin?: string): string | undefined {
  if (program === 'eval') return args.map((word) => word.value).join(' ');
  if (!SHELLS.has(program)) return undefined;
  const { flags, operands } = readArguments(args, ['-o', '-eo', '-euo']);
  if (hasFlag(flags, '-c')) return operands[0]?.value;
  return operands.length === 0 ? stdin : undefined;
}
