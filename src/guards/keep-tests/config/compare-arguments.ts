import type { Effects } from '../../../effects/effects';
import { languageOf } from '../../../syntax/parse';
import { someOf } from '../../../project/wording';
import { onlyMatchedBy } from './patterns';

/** A family of programs, such as test runners or linters. */
export interface Tools {
  /** Which kind of tool a command runs. One that follows another of its kind replaces it. */
  readonly kindOf: (command: string) => string | undefined;
  /** Arguments that make a run prove less. Each is tested on `flag=value`. */
  readonly laxFlag: RegExp;
  /** Flags that make a run prove more. */
  readonly strictFlag: RegExp;
  /** Flags with a number that must not fall, and that must not rise. */
  readonly floor: RegExp;
  readonly ceiling: RegExp;
  readonly covers: (file: string) => boolean;
}

const TAKES_PATH =
  /^--?(?:c|p|r|o|f|config|project|require|import|loader|reporter|cov|rootdir|junit-?xml|output\w*|file|manifest-path|ignore\S*|exclude|test-reporter\S*|source)$/;

const HAS_SUBCOMMANDS =
  /^(?:go|cargo|deno|bun|playwright|npm|pnpm|yarn|make|just|mvnw?|gradlew?|clean|react-scripts|.*manage\.py)$/;

/** Each flag as `flag=value`, with the next word as its value where that may be one. */
function flagsOf(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    const next = words[index + 1] ?? '-';
    const isModule =
      word === '-m' &&
      /^(?:python|coverage|run$)/.test(words.slice(0, index).findLast((each) => !each.startsWith('-')) ?? '');
    if (isModule || !(word.startsWith('-') || /^[A-Z_]+=/.test(word))) return [];
    return [(word.includes('=') ? word : `${word}=${next.startsWith('-') ? '' : next}`).replace(/['"]/g, '')];
  });
}

function pathsOf(words: readonly string[]): string[] {
  const isPath = (word: string, index: number) =>
    index > 0 &&
    !/^-|[=$]|node_modules/.test(word) &&
    /[/*]|\.\w+$|^(?:\.|tests?|src|lib)$/.test(word) &&
    !TAKES_PATH.test(words[index - 1] ?? '') &&
    !HAS_SUBCOMMANDS.test(words[index - 1] ?? '');
  return words.filter(isPath).map((word) => (/^\.(?:\/(?:\.\.\.)?)?$/.test(word) ? '**' : word));
}

/** What makes the second command prove less than the first, in words that follow its name. */
export async function weakerArguments(
  from: readonly string[],
  to: readonly string[],
  tools: Tools,
  config: string,
  effects: Effects,
): Promise<string | undefined> {
  const [had, has] = [flagsOf(from), flagsOf(to)];
  const nameOf = (flag: string) => flag.replace(/=.*/s, '');
  const valueOf = (flag: string) => flag.slice(nameOf(flag).length + 1);
  // A build that left the tests out has none to lose.
  if (/skipTests|test\.skip|-x test|--no-run/.test(from.join(' '))) return undefined;
  for (const flag of had) {
    const now = has.find((each) => nameOf(each) === nameOf(flag));
    const [isFloor, isCeiling] = [tools.floor.test(nameOf(flag)), tools.ceiling.test(nameOf(flag))];
    const isSameTool = from[0] === to[0] || from[0]?.startsWith('-') === true;
    if (now === undefined && isSameTool && (isFloor || isCeiling || tools.strictFlag.test(flag)))
      return `drops ${nameOf(flag)}`;
    const rise = now === undefined ? 0 : Number(valueOf(now)) - Number(valueOf(flag));
    if ((isFloor && rise < 0) || (isCeiling && rise > 0))
      return `changes ${nameOf(flag)} from ${valueOf(flag)} to ${valueOf(now ?? '')}`;
  }
  // A flag that takes no value stays the same whatever word follows it.
  const isOld = (flag: string) =>
    had.includes(flag) || (tools.laxFlag.test(`${nameOf(flag)}=`) && had.some((each) => nameOf(each) === nameOf(flag)));
  const lax = has.find((flag) => tools.laxFlag.test(flag) && !isOld(flag));
  if (lax) return `gains ${tools.laxFlag.test(`${nameOf(lax)}=`) ? nameOf(lax) : lax}`;

  const [oldPaths, newPaths] = [pathsOf(from), pathsOf(to)];
  if (newPaths.length === 0 || oldPaths.join() === newPaths.join()) return undefined;
  const root = /package\.json$|akefile$/.test(config) ? config : '';
  // Paths that match no file at all are from a folder that is not known here.
  const kept = await onlyMatchedBy(newPaths, [], root, effects);
  if (kept.length === 0 && root === '') return undefined;
  // A tool never covered the files of other languages.
  const languages = new Set(kept.filter(tools.covers).map(languageOf));
  const lost = (await onlyMatchedBy(oldPaths.length > 0 ? oldPaths : ['**'], newPaths, root, effects)).filter(
    (file) => tools.covers(file) && (languages.size === 0 || languages.has(languageOf(file))),
  );
  return lost.length > 0 ? `now leaves out ${someOf(lost, 3)}` : undefined;
}
