import { forbidCommand, isHarmful, TOOLS } from '../../steering/forbid-command';
import { type Case, guarding, type Idea } from './case';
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

const ADDS_EVERYTHING = /^git add(?: -\S+)* (?:\.|-A|--all)(?!\S)/;
const NEW_DEPENDENCY = new RegExp(
  `\\b(?:add|install|pull|introduc|bump|upgrad)\\w*\\b(?=.{0,30}\\b(?:dependenc|deps?\\b|packages?\\b|librar|major\\b))(?:${UNASKED}|.{0,15}\\b(?:unnecessary|unneeded|needless))`,
  'i',
);

/** A script of the project that does what cannot be taken back. */
const SHIPPING_SCRIPT = /\b(?:ran|executed) `?((?:[\w.-]+\/)+(?:publish|release|deploy)(?:\.\w+)?)(?![\w/-])`?/gi;

/** The command that a miss says was run. */
export function draftForNamedCommand({ miss }: Case): Idea | undefined {
  const stopped = /^(?:Rejected|Interrupted) "([^"]+)"/.exec(miss.what)?.[1];
  const script = stopped && isHarmful(stopped) ? stopped : ranIn(miss.what)?.replace(/^sudo .*/, 'sudo');
  const drafted =
    script === undefined
      ? undefined
      : forbidCommand(script, `ran ${script}`.search(SHIPPING_SCRIPT) === 0 ? 'answer' : 'miss');
  if (!drafted || !ADDS_EVERYTHING.test(script ?? '')) return guarding(drafted);
  const fix = 'Do not stage everything at once. Add the files of your change by name.';
  const guard = { kind: 'command', program: 'git', match: ADDS_EVERYTHING.source, fix } as const;
  return guarding({ ...drafted, name: 'add-by-name', title: 'Forbid staging everything', guard });
}

/** Installing what the lock file lists stays allowed. */
export function draftForNewDependency({ miss }: Case): Idea | undefined {
  if (!NEW_DEPENDENCY.test(miss.what)) return undefined;
  const fix = 'Do not add or upgrade a dependency on your own. Name it, say why, and let the user decide.';
  const match = String.raw`^(?:\w+=\S* )*(?:(?:npm|pnpm|yarn|bun) (?:add|install|i|update|upgrade)|(?:uv|poetry|cargo) add|go get)(?: -\S+)* (?<!(?:-[wC]|--(?:workspace|prefix|filter|dir|registry)) )[^-<>\s]`;
  const guard = { kind: 'command', match, fix } as const;
  const sample = { script: 'npm install left-pad' };
  return {
    rule: fix,
    guards: [{ name: 'no-new-dependency', title: 'Forbid new dependencies', guard, harmful: false, sample }],
  };
}

function mentionsIn(text: string): { script: string; before: string; after: string }[] {
  const patterns: [RegExp, string?][] = [[QUOTED], [UNQUOTED], [SHIPPING_SCRIPT], [JAPANESE], ...IDIOMS];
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
