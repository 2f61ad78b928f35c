import type { Miss } from '../misses/entries';
import type { DraftedGuard } from '../steering/drafted-guard';
import { forbidCommand, isHarmful, TOOLS } from '../steering/forbid-command';
import { isDenied, isBare } from './draft';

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

/** A guard against the command that a miss says was run. */
export function draftCommandGuard(miss: Miss): DraftedGuard | undefined {
  const script = forbiddenBy(miss.fix) ?? ranIn(miss.what);
  return script === undefined ? undefined : forbidCommand(script);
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
  const isTheFault = (script: string, after: string) => isHarmful(script) || isBare(after) || /^\P{ASCII}/u.test(after);
  return mentionsIn(what).find(({ script, before, after }) => !isDenied(before) && isTheFault(script, after))?.script;
}

function forbiddenBy(fix: string): string | undefined {
  return mentionsIn(fix).find(
    ({ before, after }) => /(?:never|not|n['’]t|no|block|forbid) $/i.test(before) && isBare(after.replace(/^,.*/, '')),
  )?.script;
}
