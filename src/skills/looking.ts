import { isPredicted } from '../effects/file-commands';
import { isOpaque } from '../effects/opaque';
import type { ShellCommand } from '../shell/commands';
import { afterOwnFlags, hasFlag, readArguments } from '../shell/options';

const oneOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const SHOWS = new RegExp(
  `^(?:${[
    oneOf(`tree fd ag ack egrep fgrep bat less more awk sort uniq column du df ps pgrep lsof netstat ss env printenv whoami id
      uname hostname type whereis realpath readlink basename dirname xxd od hexdump strings cmp comm man history clear
      wait jobs kill rmdir set exit yq tac md5sum sha256sum dir findstr get-\\w+ select-\\w+ test-path write-host`),
    `git ${oneOf('status diff log show blame grep ls-\\w+ rev-\\w+ reflog describe shortlog cat-file merge-base check-ignore')}`,
    `git ${oneOf('branch tag remote config')}(?: -(?:[avrl]+|-list|-all|-show-current|-get .*|-sort.*))*$`,
    `git ${oneOf('stash worktree')} ${oneOf('list show')}`,
    `${oneOf('npm pnpm yarn bun pip3? cargo go brew gem')} ${oneOf('ls list view info show why outdated search tree env doc freeze')}`,
    `${oneOf('npm pnpm yarn')} run$`,
    `(?!make|just|task|mv|cp|rm|mkdir|touch)[\\w-]+ ${oneOf('show list ls status view info describe search logs help')}`,
    `gh \\S+ ${oneOf('view list status diff checks')}`,
    `(?:docker(?:[ -]compose)?|kubectl) ${oneOf('ps images logs inspect get describe')}`,
  ].join('|')})(?: |$)`,
  'i',
);

const EVALUATES = /^(?:node|python[\d.]*|ruby|perl|deno|bun|tsx|php)(?: --\S+)*(?: -[cepr]| --eval| eval| -(?= |$)|$)/;
const WRITES = /writeFile|write_text|\.write\(|\.dump\(/;

/** Whether a command only finds something out, or tidies up after that. Where its output goes is for the caller to judge. */
export function onlyLooks(command: ShellCommand): boolean {
  const { program, args, stdin } = command;
  const { flags } = readArguments(args);
  const line = wordsOf(command).join(' ');
  if (flags.includes('--help') || /^\S+ (?:--version|-[vVh]|version)$/.test(line)) return true;
  if (program === 'sed') return !editsInPlace(command);
  if (program === 'curl')
    return !flags.some((flag) => /^-[a-zA-Z]*[XdFToO]|^--(?:request|data|form|json|output)/.test(flag));
  if (EVALUATES.test(line)) return !WRITES.test(line + (stdin?.value ?? ''));
  return SHOWS.test(line) || (!isPredicted(command) && !isOpaque({ ...command, outputs: [], cwd: '/' }));
}

export function editsInPlace({ program, args }: ShellCommand): boolean {
  const flags = readArguments(args).flags.map((flag) => flag.replace(/^-i\..*/, '-i'));
  return (program === 'sed' || program === 'perl') && hasFlag(flags, '-i', '--in-place');
}

/** Git's own options, which come before its subcommand, are left out. */
export function wordsOf({ program, args }: ShellCommand): string[] {
  const own = program === 'git' ? afterOwnFlags(args, ['-C', '-c']) : args;
  return [program, ...(own.length > 0 ? own : args).map(({ value }) => value)];
}
