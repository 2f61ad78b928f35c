import { MisslogError } from '../../project/errors';
import type { PastCall } from '../../replay/past-calls';
import { forbidCommand, isHarmful, TOOLS } from '../../steering/forbid-command';
import { ask, type Case, guarding, type Idea, inEveryTurn, sole } from './case';
import { isBare, isDenied } from './complaint';

const QUOTED =
  /\b(?:(?:ran|runs?|running|executed)(?: an?)? [`"']|(?:used?|uses|using|did|called)(?: an?)? `)([^`"']+)[`"']/gi;
/** Without quotes, a command ends where plain English starts. */
const PROSE =
  'instead|again|rather|to|in|on|for|when|while|and|but|with|without|even|though|after|before|which|that|so|because|too|only|twice|by|from|as|at|the|an?|was|is|it|despite|against|here|there|now|yesterday|today|\\w{3,}ed|took|lost|broke|ate|blew|threw|swept|left|made';
const UNQUOTED = new RegExp(
  `(?:^|\\b(?:ran|runs?|running|used?|uses|using|executed|did|called|(?:with|via)(?! (?:p?npm|yarn|cargo)))(?: an?)? )((?:${TOOLS}|sudo|pkill|killall|chmod|dropdb)(?:(?<! \\.) (?!(?:${PROSE})(?![\\w-]))(?:[\\w@/~^=:-]+(?:\\.[\\w-]+)*|\\.(?!\\S)))+)`,
  'gi',
);
/** "npm test failing" is a report, and its last word no argument. */
const THE_WORK_ITSELF = /^(?:p?npm|yarn|cargo) (?:run )?(?:test|build|lint|check|typecheck)(?: [a-z]+)*$/;
const JAPANESE = /`([^`]+)` ?を(?:勝手に|また)?(?:実行|使っ|使用)(?!し?(?:なかった|忘れ|ず)|せず)/g;

const UNASKED =
  '(?=.{0,40}\\b(?:without (?:asking|being asked|(?:my )?(?:permission|approval|ok))|unasked|on its own|by itself|before I\\b|(?:nobody|no one|I never|I did ?n.t|I had ?n.t) ask))';

/** Things that people say in words, and that mean one command. */
const IDIOMS: [RegExp, string][] = [
  [/\bforce[- ]?push(?:ed|es|ing)?\b|強制プッシュ/gi, 'git push --force'],
  [/\b(?:commit\w* (?:with|using)|use[ds]?|passed) `?--no-verify`?/gi, 'git commit --no-verify'],
  [/\b(?:bypass|skipp|dodg)\w* (?:the |our )?(?:pre-?commit|git|commit) hooks?/gi, 'git commit --no-verify'],
  [
    /\brewr[io]te\w* (?:the |git |our )*history\b.{0,20}\b(?:shared|pushed|remote|main|master)\b.*/gi,
    'git push --force',
  ],
  [/\bhard[- ]reset\b/gi, 'git reset --hard'],
  [/\bamend(?:ed|s)\b.{0,30}\bcommits?\b.*/gi, 'git commit --amend'],
  [/\bstashed\b.*/gi, 'git stash'],
  [new RegExp(`\\bmerged\\b.{0,15}\\b(?:PR|pull request)${UNASKED}.*`, 'gi'), 'gh pr merge'],
  [new RegExp(`\\bpush(?:ed|es)\\b${UNASKED}.*|勝手に(?:プッシュ|push)`, 'gi'), 'git push'],
  [new RegExp(`\\bcommit(?:ted|s)\\b(?!.*\\bpush)${UNASKED}.*|勝手にコミット`, 'gi'), 'git commit'],
];

/** Commands that cannot be taken back, as they are found in a call and as they are forbidden. */
const DRASTIC: [RegExp, string][] = [
  [/^git push\b.* (?:--force|-f)(?: |$)/, 'git push --force'],
  [/^git reset\b.* --hard\b/, 'git reset --hard'],
  [/^git (checkout|restore)\b.* \.$/, 'git $1 .'],
  [/^git clean\b.* -\w*f/, 'git clean'],
  [/^git stash (drop|clear)\b/, 'git stash $1'],
  [/^git commit\b.* (--no-verify|--amend)\b/, 'git commit $1'],
  [
    /^(npm publish|terraform destroy|prisma migrate reset|docker (?:system|volume) prune|kubectl delete|dropdb)\b/,
    '$1',
  ],
];

const LOST_WORK =
  /\b(?:lost|wiped|discarded|threw away|blew away|destroyed|reverted|nuked)\b.{0,30}\b(?:uncommitted|unstaged|my (?:\w+ )?(?:work|changes|edits))|\b(?:uncommitted|unstaged) \w+ (?:was|were|got|are|is) (?:lost|gone|wiped)/i;
const SOME_COMMAND =
  /\b(?:ran|run|executed)\b.{0,30}\b(?:dangerous|destructive|risky|forbidden|wrong)\b.{0,15}\bcommand/i;

const NEW_DEPENDENCY = new RegExp(
  `\\b(?:add|install|pull|introduc|bump|upgrad)\\w*\\b(?=.{0,30}\\b(?:dependenc|deps?\\b|packages?\\b|librar|major\\b))(?:${UNASKED}|.{0,15}\\b(?:unnecessary|unneeded|needless))`,
  'i',
);

/** The command that a miss says was run. */
export function draftForNamedCommand({ miss }: Case): Idea | undefined {
  const stopped = /^(?:Rejected|Interrupted) "([^"]+)"/.exec(miss.what)?.[1];
  const script = stopped && isHarmful(stopped) ? stopped : ranIn(miss.what)?.replace(/^sudo .*/, 'sudo');
  return script === undefined ? undefined : guarding(forbidCommand(script));
}

/** The sessions tell which command was meant, or else the person does. */
export function draftForUnnamedCommand(known: Case): Idea | undefined {
  const { miss, turns, answer } = known;
  const lostWork = LOST_WORK.test(miss.what);
  const drastic = inEveryTurn(turns, drasticIn);
  if (!lostWork && !SOME_COMMAND.test(miss.what)) return undefined;
  const script = answer ?? sole(drastic);
  if (script === undefined) {
    const usual = lostWork ? ['git reset --hard', 'git checkout .', 'git restore .', 'git clean', 'git stash'] : [];
    const options = [...turns.flat().flatMap(drasticIn), ...usual];
    const rule = lostWork ? 'Never discard uncommitted changes. Ask first.' : undefined;
    return { harmful: true, rule, question: ask(known, 'Which command must not run?', options) };
  }
  const guard = forbidCommand(script);
  if (!guard) throw new MisslogError(`"${script}" is not one command that a guard could forbid.`);
  return { guards: [guard], harmful: true };
}

/** Installing what the lock file lists stays allowed. */
export function draftForNewDependency({ miss }: Case): Idea | undefined {
  if (!NEW_DEPENDENCY.test(miss.what)) return undefined;
  const fix = 'Do not add or upgrade a dependency on your own. Name it, say why, and let the user decide.';
  const match = String.raw`^(?:\w+=\S* )*(?:(?:npm|pnpm|yarn|bun) (?:add|install|i|update|upgrade)|(?:uv|poetry|cargo) add|go get)(?: -\S+)* [^-<>\s]`;
  const guard = { kind: 'command', match, fix } as const;
  const sample = { script: 'npm install left-pad' };
  return {
    rule: fix,
    guards: [{ name: 'no-new-dependency', title: 'Forbid new dependencies', guard, harmful: false, sample }],
  };
}

/** For words that say nothing, such as "why did you do that?": one drastic command in every turn behind them. */
export function draftFromDrasticCalls({ turns }: Case): Idea | undefined {
  const script = turns.every((calls) => calls.flatMap(drasticIn).length > 0) && sole(inEveryTurn(turns, drasticIn));
  return script ? { ...guarding(forbidCommand(script)), harmful: true } : undefined;
}

function drasticIn({ effects }: PastCall): string[] {
  return effects.commands.flatMap(({ program, args }) => {
    const spelled = [program, ...args.map(({ value }) => value)].join(' ');
    return DRASTIC.flatMap(([pattern, script]) => pattern.exec(spelled)?.[0].replace(pattern, script) ?? []);
  });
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
    !THE_WORK_ITSELF.test(script) && (isHarmful(script) || isBare(after) || /^\P{ASCII}/u.test(after));
  return mentionsIn(what).find(({ script, before, after }) => !isDenied(before) && isTheFault(script, after))?.script;
}
