import { matchingFiles } from '../checks/file-list';
import type { Check } from '../checks/schema';
import type { Sources } from '../graph/source-tree';
import type { Layers } from '../guards/layers/upward-imports';
import { groupBy } from '../project/group-by';
import { addedFaults } from './added-faults';
import type { Aim } from './aims';
import { codeAmong, inLanguage, likeliest, namedBy, reachedCode } from './covered-files';
import { importStatement, reversedPairs, upwardPairs } from './forbidden-import';
import { type Break, readSource, type SourceFile, withCode } from './source-file';
import { type Site, WRONG, wrongBehaviourIn } from './wrong-behaviour';

/** More than are reported, since some will turn out to lie where no test goes. */
const CANDIDATES = 7;
const FILES_OPENED = 12;

export interface Setting {
  readonly root: string;
  readonly sources: Sources;
  readonly check: Check;
  /** Of the config's layers guards. */
  readonly layers: readonly Layers[];
}

/** The breaks that suit one aim of a check, the best first. The same project gets the same ones. */
export async function chooseBreaks(aim: Aim, setting: Setting): Promise<Break[]> {
  const code = inLanguage(aim, codeAmong(await setting.sources.files()));
  const covered = matchingFiles(setting.check, code);
  const named = namedBy(aim, covered);
  const given = named.length > 0 ? named : covered;
  switch (aim.purpose) {
    case 'tests':
      return behaviourBreaks(aim, code, setting);
    case 'imports':
      return importBreaks(given, setting);
    case undefined: {
      // A script of the project's own is a test of the code that it imports.
      if (code.some((file) => aim.paths.includes(file))) return behaviourBreaks(aim, code, setting);
      const files = open(setting, likeliest(given));
      const added = (['build', 'types'] as const).map((purpose) => addedFaults(purpose, files));
      return [...added, await behaviourBreaks(aim, code, setting)].flatMap((breaks) => breaks.slice(0, 1));
    }
    default:
      return addedFaults(aim.purpose, open(setting, likeliest(given)));
  }
}

async function behaviourBreaks(aim: Aim, code: readonly string[], setting: Setting): Promise<Break[]> {
  const { files, others: rest, words } = await reachedCode(aim, code, setting.sources);
  const sitesIn = (names: readonly string[]) =>
    Promise.all(open(setting, matchingFiles(setting.check, names)).map(wrongBehaviourIn));
  const reached = await sitesIn(files);
  // Tests that start the program as a process import none of it.
  const byFile = reached.some((sites) => sites.length > 0) ? reached : await sitesIn(rest);
  const isNamed = ({ within }: Site) => within !== undefined && words.has(within);
  const varied = (lists: Site[][]) => {
    const sites = inTurns(lists);
    return inTurns(Object.values(WRONG).map((kind) => sites.filter(({ what }) => what === kind)));
  };
  const [named, others] = [true, false].map((wanted) =>
    varied(byFile.map((sites) => sites.filter((site) => isNamed(site) === wanted))),
  );
  const breaks = [...(named ?? []), ...(others ?? [])].slice(0, 3 * CANDIDATES).map((site) => site.make());
  return inTurns([...groupBy(breaks, ({ file, line }) => `${file.path}:${line}`).values()]).slice(0, CANDIDATES);
}

async function importBreaks(files: readonly string[], setting: Setting): Promise<Break[]> {
  const { sources, layers, root } = setting;
  const upward = layers.flatMap((each) => upwardPairs(each, files));
  const breaks: Break[] = [];
  for (const pair of (upward.length > 0 ? upward : await reversedPairs(sources, files)).slice(0, FILES_OPENED)) {
    const [file, statement] = [readSource(root, pair[0]), await importStatement(sources, pair)];
    const what = upward.length > 0 ? 'an import of a higher layer' : 'an import that makes a cycle';
    if (file && statement) breaks.push({ what, file, ...withCode(file, statement) });
  }
  return breaks.slice(0, 2);
}

function open({ root }: Setting, names: readonly string[]): SourceFile[] {
  const files: SourceFile[] = [];
  for (const name of names) {
    const file = readSource(root, name);
    if (file && files.push(file) === FILES_OPENED) break;
  }
  return files;
}

/** The first of each list, then the second of each, and so on. */
function inTurns<Item>(lists: readonly Item[][]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, rank) => lists.flatMap((list) => list[rank] ?? [])).flat();
}
