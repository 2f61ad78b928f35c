import path from 'node:path';
import type { Finding } from '../../project/finding';
import { commandsIn, type ShellCommand } from '../../shell/commands';
import { readArguments } from '../../shell/options';
import { quoteForShell } from '../../shell/quote';
import { fileWord } from '../file-list';
import type { Check } from '../schema';
import { withFiles } from '../with-files';

interface Fixer {
  /** What replaces the check's own subcommand, where it has one. Undefined for one that is not known. */
  readonly words: (subcommand: string | undefined) => string[] | undefined;
  /** Flags with a value that decide which rules apply. They are kept. */
  readonly settings: readonly string[];
  /** Flags with a value, and then flags without, that only shape the report. They are dropped. */
  readonly reporting: readonly string[];
  readonly switches: RegExp;
}

const FIXERS: Record<string, Fixer | undefined> = {
  eslint: {
    words: () => ['--fix'],
    settings: ['-c', '--config', '--rule', '--ignore-path', '--ignore-pattern', '--flag'],
    reporting: [
      '-f',
      '--format',
      '-o',
      '--output-file',
      '--max-warnings',
      '--ext',
      '--cache-location',
      '--concurrency',
    ],
    switches: /^--(?:cache|quiet|(?:no-)?color|no-warn-ignored|no-error-on-unmatched-pattern|report-unused-[\w-]+)$/,
  },
  biome: {
    words: (name = '') =>
      /^(?:check|ci|lint|format)$/.test(name) ? [name === 'ci' ? 'check' : name, '--write'] : undefined,
    settings: ['--config-path', '--only', '--skip'],
    reporting: ['--reporter', '--colors', '--max-diagnostics', '--diagnostic-level', '--since'],
    switches: /^--(?:error-on-warnings|no-errors-on-unmatched|changed|staged|verbose)$/,
  },
  ruff: {
    words: (name) => (name === 'check' ? ['check', '--fix'] : name === 'format' ? ['format'] : undefined),
    settings: ['--config', '--select', '--extend-select', '--ignore', '--target-version', '--line-length'],
    reporting: ['--output-format', '-o', '--output-file'],
    switches: /^(?:--check|--diff|--no-cache|--no-fix|--force-exclude|--quiet|-q)$/,
  },
};

/** What may stand before a tool's name. Anything else, such as `sudo` or `docker`, is not ours to repeat. */
const RUNNER =
  /^(?:npx(?: --no-install| --no)?|npm exec(?: --no)?(?: --)?|(?:pnpm|yarn)(?: exec)?|bunx?|uvx|(?:uv|poetry) run|\S*python[\d.]* -m|)$/;

/** Stands for the check's folder, so that a `cd` shows. */
const START = path.resolve('/check');

/** A command line, to run in the check's folder, with which a tool fixes the finding's file. */
export function autofixCommand(check: Check, { path: name, code = '', fixableBy = '' }: Finding): string | undefined {
  const file = name === null ? undefined : fileWord(check, name);
  if (check.autofix !== undefined) {
    if (!check.autofix.includes('{files}')) return check.autofix;
    return file && withFiles(check.autofix, file);
  }
  const fixer = Object.hasOwn(FIXERS, fixableBy) ? FIXERS[fixableBy] : undefined;
  if (!file || !fixer) return undefined;
  const commands = commandsIn(check.run, START);
  const lines = commands
    // A wrapper such as `npx` is followed by the command that it runs.
    .filter((command, index) => !commands[index - 1]?.args.includes(command.executable))
    .flatMap((command) => fixingWords(command, fixableBy, fixer) ?? [])
    // A check may both lint and format with one tool.
    .filter((line, _, all) => all.length === 1 || / format\b/.test(line) === code.includes('format'));
  return lines.length === 1 ? `${lines[0]} ${file}` : undefined;
}

function fixingWords(command: ShellCommand, tool: string, fixer: Fixer): string | undefined {
  const words = [command.executable, ...command.args];
  const at = words.findIndex(({ value }) => value.split(/[/\\]/).at(-1) === tool);
  const start = words.slice(0, at + 1).map(({ value }) => value);
  const isPlain = command.cwd === START && command.assignments.length === 0 && words.every(({ known }) => known);
  if (at < 0 || !isPlain || !RUNNER.test(start.slice(0, -1).join(' '))) return undefined;

  const valueFlags = [...fixer.settings, ...fixer.reporting];
  const { flags, operands, values } = readArguments(words.slice(at + 1), valueFlags);
  const settings = flags.filter((flag) => fixer.settings.includes(flag));
  const isUnderstood = flags.every((flag) => valueFlags.includes(flag) || fixer.switches.test(flag));
  const fixing = fixer.words(operands[0]?.value);
  if (!fixing || !isUnderstood || new Set(settings).size < settings.length) return undefined;
  const kept = settings.flatMap((flag) => [flag, values.get(flag)?.value ?? '']);
  return [...start, ...fixing, ...kept].map(quoteForShell).join(' ');
}
