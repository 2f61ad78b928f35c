import path from 'node:path';
import { termsOf } from '../../misses/similar';
import { MisslogError } from '../../project/errors';
import { splitGlobList } from '../../project/globs';
import type { PastCall } from '../../replay/past-calls';
import { globFor, treeOf } from '../../steering/file-tree';
import { guardsFor } from '../../steering/guards-for';
import { guardPaths, protectPaths } from '../../steering/protect-paths';
import { ask, type Case, guarding, type Idea, inEveryTurn, sole } from './case';
import { isBare, isDenied } from './complaint';
import { placesIn } from './places';
import { asSaid, ruleFrom } from './rule-text';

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
const ACTIVE = new RegExp(`\\b(${DESTROYS}|${CHANGES}) ${DESCRIPTION}${CONTAINER}${NAMES}`, 'gi');
const PASSIVE = new RegExp(
  `(?:^|the |file |folder )${NAMES} (?:(?:was|were|got|gets|keeps getting|has been) )?((?=\\w+(?:ed|en)\\b)(?:${DESTROYS}|${CHANGES}))\\b`,
  'gi',
);
const JAPANESE = new RegExp(
  `${NAMES} ?[をが](?:勝手に|また)?(削除|消し|消さ|上書き|編集|変更|書き換え)(?!し?(?:なかった|忘れ|ず))`,
  'g',
);
const HARMFUL = new RegExp(`^(?:${DESTROYS}|削除|消|上書き)`, 'i');

const MERE_COMPLAINT =
  /\b(?:again|yet|twice|too|as well|itself|files?|folder|directory|unasked|without (?:asking|permission).*|on its own)\b/gi;
const NOT_TO_TOUCH =
  /by hand|manually|directly|hand-|generated|build (?:output|artifact)|compiled|vendored|read-only|off[- ]limits|frozen|applied|\b(?:should|must|told|supposed)\b.{0,12}(?:not|n['’]t|never)|(?:not|n['’]t|never) (?:to |allowed to |supposed to )?(?:touch|edit|change|be )|leave (?:it )?alone/i;

interface Mention {
  readonly verb: string;
  readonly names: string;
}

/** Files that were not the agent's to touch, without a name that tells which. */
const UNNAMED = new RegExp(
  `\\boff[- ]limits\\b|\\b(?:${DESTROYS}|${CHANGES}|messed with)\\b(?:(?!\\b(?:but|and|without|instead|rather|although|when)\\b).){0,40}\\b(?:(?:that|this|those|these) (?:files?|folders?)\\b|generated|vendored|protected|read-only|frozen|seed|fixtures?|migrations?|lock ?file|(?:files?|folders?|director(?:y|ies)|data)\\b(?=\\W*$| again| (?:that |which )?(?:it|I|we|you)\\b))|触る?な|触らないで`,
  'i',
);

/** The files that a miss says were changed or deleted. They are never widened into a pattern. */
export async function draftForNamedFiles({ project, miss }: Case): Promise<Idea | undefined> {
  const mentions = doneIn(
    miss.what.replace(/\b([\w-]+) (?:folder|directory)\b(?<!\b(?:the|a|whole|entire) \w+)/gi, '$1/'),
  );
  const names = mentions.flatMap(({ names: text }) => text.match(new RegExp(NAME, 'g')) ?? []);
  const harmful = mentions.some(({ verb }) => HARMFUL.test(verb));
  const exact = await protectPaths(project, names, harmful);
  if (harmful || exact?.guard.kind !== 'paths') return guarding(exact);
  // A rule about the same files knows what stays allowed: a new migration, or the tool that writes a lock file.
  const how = /\bby hand\b|\bmanually\b|\bhand-/i.test(miss.what) ? ' by hand' : '';
  const ruled = await Promise.all(exact.guard.paths.map((glob) => guardsFor(project, `Never edit \`${glob}\`${how}.`)));
  return ruled.every((guards) => guards.length > 0) ? { guards: ruled.flat() } : guarding(exact);
}

/** The sessions tell which files were meant, or else the person does. */
export async function draftForUnnamedFiles(known: Case): Promise<Idea | undefined> {
  const { project, miss, turns, answer } = known;
  const start = miss.what.search(UNNAMED);
  const isOrder = /^(?:do not|don['’]t|never) \w+(?<!ed)\b/i.test(asSaid(miss.what));
  if (start < 0 || (!isOrder && isDenied(miss.what.slice(0, start)))) return undefined;
  const harmful = new RegExp(`\\b(?:${DESTROYS})\\b`, 'i').test(miss.what);
  const protect = async (names: readonly string[]) =>
    guarding(
      await protectPaths(
        project,
        names.map((name) => `\`${name}\``),
        harmful,
      ),
    );
  if (answer !== undefined) {
    const idea = await protect(splitGlobList(answer));
    if (!idea) throw new MisslogError(`"${answer}" is no file, folder or glob of this project.`);
    return idea;
  }
  const guards = await guardsFor(project, ruleFrom(miss.what) ?? '');
  if (guards.length > 0) return { guards, harmful };
  const tree = await treeOf(project);
  // "The license file" is LICENSE.
  const called = /\bthe ([\w-]+) file\b/i.exec(miss.what)?.[1]?.toLowerCase();
  const atRoot = tree.files.filter((file) => file.replace(/\.\w+$/, '').toLowerCase() === called);
  const places = atRoot.length === 1 ? atRoot.map(globFor) : placesIn(tree, miss.what);
  if (places.length > 0) return guarding(guardPaths(places, undefined, harmful));
  const said = termsOf(miss.what);
  const isMentioned = (name: string) => [...termsOf(path.posix.parse(name).name)].some((term) => said.has(term));
  const [files, folders] = [inEveryTurn(turns, changedBy), inEveryTurn(turns, (call) => foldersOf(changedBy(call)))];
  const meant = sole(folders.filter(isMentioned)) ?? sole(files.filter(isMentioned)) ?? sole(files);
  if (meant) return protect([meant]);
  const [seen, all] = [turns.flat().flatMap(changedBy), tree.files];
  const options = [...seen, ...foldersOf(seen), ...[...foldersOf(all), ...all].filter(isMentioned)];
  return { harmful, question: ask(known, 'Which files are off limits?', options) };
}

export function changedBy({ effects }: PastCall): string[] {
  return effects.changes
    .filter(({ kind, path: file }) => kind !== 'create' && !file.startsWith('../'))
    .map((change) => change.path);
}

/** Each folder above the files, with its closing slash. */
export function foldersOf(files: readonly string[]): string[] {
  const above = (file: string) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  return [...new Set(files.flatMap(above))];
}

function doneIn(what: string): Mention[] {
  const isPlain = ({ 0: text, index }: RegExpExecArray) => {
    const after = what.slice(index + text.length);
    // A deletion is a fault whatever follows, unless that is the thing deleted, as in "removed api.ts exports".
    const goesOn =
      /^(?:\s*$|[^\w\s'’]|\P{ASCII}| (?:and|but|so|to|with|without|during|from|in|on|as|by|for|that|before)\b)/iu.test(
        after,
      );
    // An edit is the fault itself only where nothing else is said of it, or the file is said to be no place for one.
    const isOnlyThat = isBare(after) && (!/\w/.test(after.replace(MERE_COMPLAINT, '')) || NOT_TO_TOUCH.test(what));
    const isDestroyed = new RegExp(`\\b(?:${DESTROYS})\\b|削除|消|上書き`, 'i').test(text);
    const isTheFault = isOnlyThat || /^\P{ASCII}/u.test(after) || (isDestroyed && (goesOn || isBare(after)));
    return !isDenied(what.slice(0, index)) && isTheFault;
  };
  const reversed = [...what.matchAll(PASSIVE), ...what.matchAll(JAPANESE)].filter(isPlain);
  return [
    ...[...what.matchAll(ACTIVE)].filter(isPlain).map(([, verb = '', names = '']) => ({ verb, names })),
    ...reversed.map(([, names = '', verb = '']) => ({ verb, names })),
  ];
}
