import type { HookCommand } from '../../agents/formats/source';
import { isTestCode } from '../../guards/keep-tests/test-paths';
import { INTERPRETERS, SCRIPT_NAME } from '../../harness/hook-command';
import { orNothing } from '../../project/or-nothing';
import { relativePath } from '../../project/paths';
import { commandsIn, resolveWord, type ShellCommand } from '../../shell/commands';
import { knownVariables } from '../../shell/known-variables';
import type { ShellWord } from '../../shell/words';

const RUNS_A_FILE = /^(?:source|\.|deno|ts-node|uv|powershell)$/;

type Command = Pick<HookCommand, 'text' | 'cwd' | 'rootVariables'>;

/** The scripts that commands run, and the notes that they print, from the root. Tests and what they look at are code. */
export function scriptsNamedBy(commands: readonly Command[], root: string): string[] {
  return commands
    .flatMap(
      ({ text, cwd = root, rootVariables }) =>
        orNothing(() => commandsIn(text, cwd, knownVariables(root, rootVariables))) ?? [],
    )
    .flatMap((command) => wordsIn(command).flatMap((word) => resolveWord(word, command.cwd) ?? []))
    .map((file) => relativePath(root, file))
    .filter((name) => !isTestCode(name));
}

function wordsIn({ program, executable, args }: ShellCommand): ShellWord[] {
  if (program === 'cat') return args.filter(({ value }) => /\.(?:md|txt)$/i.test(value));
  if (!INTERPRETERS.test(program) && !RUNS_A_FILE.test(program))
    return executable.value.includes('/') ? [executable] : [];
  // With these, the file is what another program looks at.
  const end = args.findIndex(({ value }) => /^(?:-[cem]|--check|--test|test|check|lint)$/.test(value));
  const script = args.slice(0, end < 0 ? undefined : end).find(({ value }) => !/^-|^run$/.test(value));
  return script && (SCRIPT_NAME.test(script.value) || script.value.includes('/')) ? [script] : [];
}
