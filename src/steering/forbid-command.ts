import type { GuardOf } from '../guards/schema';
import { commandsIn } from '../shell/commands';
import { isFlag } from '../shell/options';
import { type DraftedGuard, slugOf } from './drafted-guard';

export const TOOLS = 'git|npm|npx|pnpm|yarn|pip3?|docker|kubectl|terraform|helm|cargo|gh|prisma|rm';

export const FORCE_FLAGS = ['--force', '-f'];

const SAME_FLAGS: Record<string, string[]> = {
  'git push --force': FORCE_FLAGS,
  'git push -f': FORCE_FLAGS,
  'git commit --no-verify': ['--no-verify', '-n'],
  'git add -A': ['-A', '--all'],
  'git add --all': ['-A', '--all'],
};

/** Running these is the work itself, so a miss that names one is about something else. */
const EVERYDAY =
  /^(?:(?:npm|pnpm|yarn|cargo|go) (?:run )?(?:test|build|lint|check)|pytest|ls|cat|cd|echo|grep|git (?:status|diff|log))$/;
const HARMFUL = /\b(?:force|hard|reset|clean|destroy|drop|delete|prune|publish|rm)\b| -\w*f|--no-verify|^git .* \.$/;

export function isHarmful(script: string): boolean {
  return HARMFUL.test(script);
}

/**
 * A guard against one command, as someone wrote it down. Only a rule or an answer forbids an everyday one, and only an
 * answer makes a program of any lone word.
 */
export function forbidCommand(script: string, source: 'miss' | 'rule' | 'answer' = 'miss'): DraftedGuard | undefined {
  const isRule = source !== 'miss';
  const commands = commandsIn(script, undefined);
  const command = commands.at(-1);
  // Behind `sudo`, what is forbidden is the two together.
  if (isRule && commands.length > 1 && !/^(?:npx|bunx|\w+ (?:exec|run|dlx)) /.test(script)) return undefined;
  if (!command || /[;&|]/.test(script) || !/^[a-z][\w.-]*$/.test(command.program)) return undefined;

  // The commit that was named is not what made it harmful.
  const words = command.args
    .map((word) => word.value)
    .filter((word, _index, all) => !(all.includes('--hard') && all.indexOf(word) > 0 && !isFlag(word)));
  const spelled = [command.program, ...words].join(' ');
  // One word in backticks is as likely to be code, such as `any`, as a program.
  const isProgram =
    words.length > 0
      ? !/^(?:as|new|import|const|let|var|await)$/.test(command.program)
      : source === 'answer' || new RegExp(`^(?:${TOOLS}|sudo)$`).test(spelled);
  if (
    !isProgram ||
    (!isRule && EVERYDAY.test(spelled)) ||
    words.at(-1) === '--' ||
    /[=(){}]/.test(words.filter((word) => !isFlag(word)).join(''))
  )
    return undefined;

  const [subcommand = ''] = words;
  const sameFlags = words.map((word) => SAME_FLAGS[`${command.program} ${subcommand} ${word}`]).find(Boolean);
  const shape: Pick<GuardOf<'command'>, 'args' | 'flags'> = sameFlags
    ? { args: isRule ? words.filter((word) => !sameFlags.includes(word)) : [subcommand], flags: sameFlags }
    : { args: words.length > 0 ? words.filter((word) => word !== '--') : undefined };
  const named =
    words.length === 0 && /^\S+$/.test(script)
      ? script
      : [command.program, ...(shape.args ?? []), ...(shape.flags?.slice(0, 1) ?? [])].join(' ');
  return {
    name: `no-${slugOf(named)}`,
    title: `Forbid ${named}`,
    guard: { kind: 'command', program: command.program, ...shape, fix: `Do not run \`${named}\`.` },
    harmful: isHarmful(spelled),
    sample: { script },
  };
}
