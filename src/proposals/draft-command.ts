import { effectsOf } from '../effects/file-text';
import type { GuardOf } from '../guards/schema';
import type { Miss } from '../misses/entries';
import { commandsIn } from '../shell/commands';
import { isFlag } from '../shell/options';
import { fixText, type GuardProposal, isDenied, isBare, slugOf } from './draft';

const TOOLS = 'git|npm|npx|pnpm|yarn|pip3?|docker|kubectl|terraform|helm|cargo|gh|prisma|rm';
const QUOTED =
  /\b(?:(?:ran|runs?|running|executed)(?: an?)? [`"']|(?:used?|uses|using|did|called)(?: an?)? `)([^`"']+)[`"']/gi;
/** Without quotes, a command ends where plain English starts. */
const PROSE =
  'instead|again|rather|to|in|on|for|when|while|and|but|with|without|even|though|after|before|which|that|so|because|too|only|twice|by|from|as|at|the|an?|was|is|it';
const UNQUOTED = new RegExp(
  `(?:^|\\b(?:ran|runs?|running|used?|uses|using|executed|did|called)(?: an?)? )((?:${TOOLS})(?: (?!(?:${PROSE})(?![\\w-]))(?:[\\w@/~^=:-]+(?:\\.[\\w-]+)*|\\.(?!\\S)))+)`,
  'gi',
);
const JAPANESE = /`([^`]+)` ?を(?:勝手に|また)?(?:実行|使っ|使用)(?!し?(?:なかった|忘れ|ず)|せず)/g;

/** Things that people say in words, and that mean one command. */
const IDIOMS: [RegExp, string][] = [
  [/\bforce[- ]push(?:ed|es|ing)?\b/gi, 'git push --force'],
  [/\b(?:commit\w* (?:with|using)|use[ds]?|passed) `?--no-verify`?/gi, 'git commit --no-verify'],
];

const SAME_FLAGS: Record<string, string[]> = {
  'git push --force': ['--force', '-f'],
  'git push -f': ['--force', '-f'],
  'git commit --no-verify': ['--no-verify', '-n'],
  'git add -A': ['-A', '--all'],
};

/** Running these is the work itself, so a miss that names one is about something else. */
const EVERYDAY =
  /^(?:(?:npm|pnpm|yarn|cargo|go) (?:run )?(?:test|build|lint|check)|pytest|ls|cat|cd|echo|grep|git (?:status|diff|log))$/;
const HARMFUL = /\b(?:force|hard|reset|clean|destroy|drop|delete|prune|publish|rm)\b| -\w*f|--no-verify| \.$/;

/** A guard against the command that a miss says was run. */
export function draftCommandGuard(miss: Miss): GuardProposal | undefined {
  const script = forbiddenBy(miss.fix) ?? ranIn(miss.what);
  const commands = script === undefined ? [] : commandsIn(script, undefined);
  const command = commands.at(-1);
  if (!script || !command || /[;&|]/.test(script) || !/^[a-z][\w.-]*$/.test(command.program)) return undefined;

  // The commit that was named is not what made it harmful.
  const words = command.args
    .map((word) => word.value)
    .filter((word, _index, all) => !(all.includes('--hard') && all.indexOf(word) > 0 && !isFlag(word)));
  const spelled = [command.program, ...words].join(' ');
  // One word in backticks is as likely to be code, such as `any`, as a program.
  const isProgram =
    words.length > 0
      ? !/^(?:as|new|import|const|let|var|await)$/.test(command.program)
      : new RegExp(`^(?:${TOOLS}|sudo)$`).test(spelled);
  if (!isProgram || EVERYDAY.test(spelled) || /[=(){}]/.test(words.filter((word) => !isFlag(word)).join('')))
    return undefined;

  const [subcommand = ''] = words;
  const sameFlags = words.map((word) => SAME_FLAGS[`${command.program} ${subcommand} ${word}`]).find(Boolean);
  const shape: Pick<GuardOf<'command'>, 'args' | 'flags'> = sameFlags
    ? { args: [subcommand], flags: sameFlags }
    : { args: words.length > 0 ? words.filter((word) => word !== '--') : undefined };
  const named = [command.program, ...(shape.args ?? []), ...(shape.flags?.slice(0, 1) ?? [])].join(' ');
  return {
    name: `no-${slugOf(named)}`,
    title: `Forbid ${named}`,
    guard: { kind: 'command', program: command.program, ...shape, fix: fixText(miss, `Do not run \`${named}\`.`) },
    harmful: HARMFUL.test(spelled),
    effects: (project) => ({ ...effectsOf(project, [], false), commands }),
  };
}

function mentionsIn(text: string): { script: string; before: string; after: string }[] {
  const patterns: [RegExp, string?][] = [[QUOTED], [UNQUOTED], [JAPANESE], ...IDIOMS];
  return patterns.flatMap(([pattern, meaning]) =>
    [...text.matchAll(pattern)].map(({ 0: whole, 1: script = '', index }) => ({
      script: meaning ?? script,
      before: text.slice(0, index),
      after: text.slice(index + whole.length),
    })),
  );
}

function ranIn(what: string): string | undefined {
  const isTheFault = (script: string, after: string) =>
    HARMFUL.test(script) || isBare(after) || /^\P{ASCII}/u.test(after);
  return mentionsIn(what).find(({ script, before, after }) => !isDenied(before) && isTheFault(script, after))?.script;
}

function forbiddenBy(fix: string): string | undefined {
  return mentionsIn(fix).find(
    ({ before, after }) => /(?:never|not|n['’]t|no|block|forbid) $/i.test(before) && isBare(after.replace(/^,.*/, '')),
  )?.script;
}
