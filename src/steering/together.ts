import { listed } from '../project/wording';
import { maskCode, splitProse } from './code-spans';
import { type DraftedGuard, fileMatching, slugOf } from './drafted-guard';
import { type FileTree, treeOf } from './file-tree';
import { TEST_GLOBS } from './languages';
import { hasException, NEGATION } from './qualifiers';
import { globsIn, type Reading } from './reading';

const CHANGE = '(?:(?:every|any|each|all|a) )?(?:change|edit)s? (?:to|in|under|of) (?<when>.+?)';
const CHANGING =
  '(?:when|whenever|if|after|every time) (?:you )?(?:chang|modify|edit|touch|updat)(?:e|ing)? (?<when>.+?)';
const UPDATE =
  '(?:you )?(?:(?:must|always|also) )*(?:update|add(?: or update)?) (?<also>.+?)(?: too| as well| accordingly| to match| in the same (?:commit|change|pr))?';
const FORMS = [
  `${CHANGING},? ${UPDATE}`,
  `${UPDATE} ${CHANGING}`,
  `${UPDATE} (?:with|for|on|after) ${CHANGE}`,
  `(?:when|whenever|if) (?<when>.+?) changes,? ${UPDATE}`,
  `${UPDATE} (?:when|whenever) (?<when>.+?) changes`,
  `(?<also>.+?) must (?:come with|accompany|be (?:updated|added) (?:with|for)) ${CHANGE}`,
  `${CHANGE} (?:(?:must|should) (?:also )?(?:come with|include|have|update|be accompanied by|be reflected in)|needs?|requires?|comes? with)(?: updating| an update (?:to|of)| a change (?:to|in))? (?<also>.+?)`,
  '(?<when>.+?) ?を(?:変更|編集|修正)したら、?(?:必ず)? ?(?<also>.+?) ?[もを](?:必ず)?(?:更新|追加)(?:する|して)?(?:こと|ください)?',
].map((form) => new RegExp(`^${form}[.。]?$`, 'i'));

export function requireTogether(when: readonly string[], also: readonly string[]): DraftedGuard {
  const isTests = also.every((glob) => TEST_GLOBS.includes(glob));
  const [wanted, spared] = [
    when.filter((glob) => !glob.startsWith('!')),
    when.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)),
  ];
  const outside = spared.every((glob) => TEST_GLOBS.includes(glob)) ? 'the tests' : listed(spared);
  const [changed, companion] = [
    listed(wanted, 'or') + (spared.length > 0 ? ` outside ${outside}` : ''),
    isTests ? 'a test' : listed(also, 'or'),
  ];
  return {
    name: `${slugOf(isTests ? 'tests' : (also[0]?.split('/').findLast((part) => /\w/.test(part)) ?? 'files'))}-too`,
    title: `Require ${isTests ? companion : `an update of ${companion}`} with each change to ${changed}`,
    guard: {
      kind: 'together',
      when: [...when],
      also: [...also],
      fix: `When you change ${changed}, ${isTests ? 'add or ' : ''}update ${companion} too.`,
    },
    harmful: false,
    sample: { files: [{ path: fileMatching(when[0] ?? ''), before: 'text', after: 'other text' }] },
  };
}

/** The one kind of rule whose condition a guard can judge: that some files changed. */
export async function readTogether(reading: Reading): Promise<DraftedGuard | undefined> {
  if (hasException(reading.meant) || NEGATION.test(maskCode(reading.meant))) return undefined;
  const { when = '', also = '' } = FORMS.map((form) => form.exec(reading.meant)?.groups).find(Boolean) ?? {};
  const changed = await Promise.all(splitProse(when, /,? or |, /g).map((words) => globsIn(words, reading)));
  if (changed.length === 0 || changed.some((globs) => globs.length === 0)) return undefined;
  const isTests = /^(?:(?:an?|the|its|new|unit|matching|corresponding) )*tests?$|^テスト$/i.test(also);
  const companions = isTests ? testGlobsOf(await treeOf(reading.project)) : await globsIn(also, reading);
  return companions.length > 0 && companions.join() !== changed.join()
    ? requireTogether(changed.flat(), companions)
    : undefined;
}

export function testGlobsOf(tree: FileTree): string[] {
  // Rust's tests are inside the file that changed.
  if (tree.extensions.has('rs')) return [];
  const used = TEST_GLOBS.filter((glob) => tree.matching([glob]).length > 0);
  return used.length > 0 ? used : TEST_GLOBS;
}
