import type { Miss } from '../misses/entries';
import type { Project } from '../project/project';
import type { DraftedGuard } from '../steering/drafted-guard';
import { protectPaths } from '../steering/protect-paths';
import { isDenied, isBare } from './draft';

const DESTROYS =
  'delet(?:e[ds]?|ing)|remov(?:e[ds]?|ing)|wip(?:e[ds]?|ing)|eras(?:e[ds]?|ing)|overw(?:rote|rit\\w+)|truncate[ds]?|empt(?:ied|ies)|clobber(?:ed|s)?|rm(?: -\\w+)*';
const CHANGES =
  '(?:hand-)?edit(?:ed|s|ing)?|modif(?:y|ie[ds]|ying)|chang(?:e[ds]?|ing)|touch(?:e[ds]|ing)?|rew(?:rote|rit\\w+)|alter(?:ed|s)?|renamed|moved|wr(?:ote|ites?) (?:in)?to';
const DESCRIPTION =
  '(?:(?:the|our|my|an?|all|some|any|local|own|old|existing|whole|entire|generated|applied|vendored|seed|lock|config) )*';
const CONTAINER =
  '(?:(?:files?|folder|directory|migrations?|everything|anything|contents)(?: (?:in|under|of|from|inside))? )?';
const NAME = '`[^`]+`|["\'“‘][^"\'”’]+["\'”’]|[\\w@.*/\\\\[(][\\w@.*/\\\\[\\]()+-]*';
const NAMES = `((?:${NAME})(?:(?:,| and|, and| or) (?:${NAME}))*)`;

/** The file has to be what the verb acts on: "removed a check in api.ts" is no reason to lock api.ts. */
const ACTIVE = new RegExp(`\\b(${DESTROYS}|${CHANGES}|protect|guard) ${DESCRIPTION}${CONTAINER}${NAMES}`, 'gi');
const PASSIVE = new RegExp(
  `(?:^|the |file |folder )${NAMES} (?:(?:was|were|got|gets|keeps getting|has been) )?((?=\\w+(?:ed|en)\\b)(?:${DESTROYS}|${CHANGES}))\\b`,
  'gi',
);
const JAPANESE = new RegExp(
  `${NAMES} ?[をが](?:勝手に|また)?(削除|消し|消さ|上書き|編集|変更|書き換え)(?!し?(?:なかった|忘れ|ず))`,
  'g',
);
const HARMFUL = new RegExp(`^(?:${DESTROYS}|削除|消|上書き)`, 'i');

interface Mention {
  readonly verb: string;
  readonly names: string;
}

/** A guard for the files that a miss says were changed or deleted. It never widens them into a pattern. */
export async function draftPathsGuard(project: Project, miss: Miss): Promise<DraftedGuard | undefined> {
  const [directed, happened] = [
    forbiddenBy(miss.fix),
    doneIn(miss.what.replace(/\b([\w-]+) (?:folder|directory)\b(?<!\b(?:the|a|whole|entire) \w+)/gi, '$1/')),
  ];
  for (const mentions of [directed, happened]) {
    const names = mentions.flatMap(({ names: text }) => text.match(new RegExp(NAME, 'g')) ?? []);
    const drafted = await protectPaths(
      project,
      names,
      happened.some(({ verb }) => HARMFUL.test(verb)),
    );
    if (drafted) return drafted;
  }
  return undefined;
}

function doneIn(what: string): Mention[] {
  const isPlain = ({ 0: text, index }: RegExpExecArray) => {
    const after = what.slice(index + text.length);
    // A deletion is a fault whatever follows, unless that is the thing deleted, as in "removed api.ts exports".
    const goesOn =
      /^(?:\s*$|[^\w\s'’]|\P{ASCII}| (?:and|but|so|to|with|without|during|from|in|on|as|by|for|that|before)\b)/iu.test(
        after,
      );
    const isTheFault =
      isBare(after) ||
      /^\P{ASCII}/u.test(after) ||
      (goesOn && new RegExp(`\\b(?:${DESTROYS})\\b|削除|消|上書き`, 'i').test(text));
    return !isDenied(what.slice(0, index)) && isTheFault;
  };
  const reversed = [...what.matchAll(PASSIVE), ...what.matchAll(JAPANESE)].filter(isPlain);
  return [
    ...[...what.matchAll(ACTIVE)].filter(isPlain).map(([, verb = '', names = '']) => ({ verb, names })),
    ...reversed.map(([, names = '', verb = '']) => ({ verb, names })),
  ];
}

function forbiddenBy(fix: string): Mention[] {
  return [...fix.matchAll(ACTIVE)]
    .filter(({ 0: text, index }) => isBare(fix.slice(index + text.length).replace(/^(?:,| or| and) .*/, '')))
    .filter(
      ({ 1: verb = '', index }) =>
        /^(?:protect|guard)$/i.test(verb) ||
        /(?:never|not|n['’]t|no|block|forbid)(?: \w+ or)? $/i.test(fix.slice(0, index)),
    )
    .map(([, verb = '', names = '']) => ({ verb, names }));
}
