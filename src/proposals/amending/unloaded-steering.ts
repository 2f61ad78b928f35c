// Scoped steering that never loads, and the pattern that would reach the files which it is about.
import path from 'node:path';
import type { Item } from '../../harness/item';
import { withoutIgnored } from '../../project/git';
import { globBase, pathMatcher, splitGlobList, tidyGlob } from '../../project/globs';
import { planFile } from '../../project/plan';
import { counted, listed } from '../../project/wording';
import { extensionOf, type FileTree, treeOf } from '../../steering/file-tree';
import { SCRIPT } from '../../steering/languages';
import { amend, amendmentName } from '../amendment';
import type { Proposal } from '../proposal';
import type { Situation } from '../situation';
import { changeable, isTeams, type Sign, textsOf } from './sign';
import { silentSessions } from './unused';

const [ENOUGH_VISITS, SHOWN_FILES] = [3, 5];
const ALIKE = [SCRIPT, ['yml', 'yaml'], ['css', 'scss'], ['md', 'mdx']];

export async function unloadedSteering(situation: Situation): Promise<Sign[]> {
  const { project, items } = situation;
  const [tree, sessionsOf, mayChange] = [
    await treeOf(project),
    await silentSessions(situation),
    await changeable(situation),
  ];
  const signs: Sign[] = [];
  for (const item of items.filter((each) => each.kind === 'steering' && isTeams(situation, each))) {
    const [, list, folder] = /^for (.+?)(?:, (?:when started )?in (.+))?$/.exec(item.applies) ?? [];
    if (!list) continue;
    const globs = splitGlobList(list).filter((glob) => !glob.startsWith('!'));
    // Most agents look for a bare name in every folder, and the reader of one that does not has said so.
    const isAnywhere = (glob: string) =>
      !glob.includes('/') && !item.problems.some(({ message }) => message.includes(`**/${glob}`));
    const read = globs.flatMap((glob) => [
      isAnywhere(glob) ? `**/${glob}` : glob,
      ...(folder ? [`${folder}/${glob}`] : []),
    ]);
    const line =
      textsOf(situation)(item.path)
        .split('\n')
        .findIndex((text) => text.includes(globs[0] ?? '')) + 1 || 1;
    if (tree.matching(read).length > 0) {
      const isMatch = pathMatcher(read);
      const evidence = sessionsOf(item).flatMap(({ agent, id, files, startedAt }) => {
        const text = files.find((file) => isMatch(file));
        return text
          ? [{ text: `Changed ${text}`, at: new Date(startedAt).toISOString(), link: { agent, session: id } }]
          : [];
      });
      const reason = `It was not loaded in ${counted(evidence.length, 'session')} that changed files which its pattern matches.`;
      if (evidence.length >= ENOUGH_VISITS) signs.push({ item, reason, evidence, proposals: [], line });
      continue;
    }
    // What git ignores, such as a build's output, comes and goes.
    if ((await withoutIgnored(project, globs.map(tidyGlob))).length < globs.length) continue;
    const reason = `No file of the project matches ${listed(globs, 'or')}, so it never loads.`;
    const proposals = mayChange(item) ? repoint(situation, item, tree, globs, reason) : [];
    signs.push({ item, reason, evidence: proposals[0]?.evidence ?? [], proposals, line });
  }
  return signs;
}

function repoint(
  situation: Situation,
  item: Item,
  tree: FileTree,
  globs: readonly string[],
  reason: string,
): Proposal[] {
  const mends = new Map(
    globs.flatMap((glob) => {
      const mended = candidatesFor(tree, tidyGlob(glob)).find((each) => tree.matching([each]).length > 0);
      return mended ? [[glob, mended] as const] : [];
    }),
  );
  const inFrontMatter = (fields: string) =>
    fields.replace(/(?:\{[^{}]*\}|[^\s"',[\]])+/g, (word) => mends.get(word) ?? word);
  const edits = planFile(
    situation.project,
    item.path,
    (text) => text?.replace(/^[^]*?---[^]*?\n---/, inFrontMatter) ?? null,
  );
  if (edits.length === 0) return [];
  const [mended, name] = [[...mends.values()], amendmentName('pattern', item.id)];
  const files = tree.matching(mended);
  return [
    amend({
      name,
      title: `Load ${item.path} for ${mended.join(', ')}`,
      change: 'refine',
      route: 'guide',
      reason,
      times: 0,
      evidence: files.slice(0, SHOWN_FILES).map((file) => ({ path: file, text: 'The new pattern matches it' })),
      notes: [`The new pattern matches ${counted(files.length, 'file')}.`],
      items: [item.id],
      edits,
    }),
  ];
}

/** The least change first: the folder as it is now, or an ending of the same family. None starts anew with a star, which YAML minds. */
function candidatesFor(tree: FileTree, glob: string): string[] {
  const base = globBase(glob);
  const [name, rest] = [path.posix.basename(base), glob.slice(base.length)];
  const names = [base, name, name.toLowerCase(), `${name}s`, name.replace(/s$/, '')];
  const moved = (base ? names : [])
    .map((each) => tree.endingIn(rest ? `${each}/` : each))
    .flatMap((found) => (found.length === 1 ? found : []))
    .map((entry) => entry.replace(/\/$/, '') + rest);
  const deeper = glob.includes('**') || !glob.includes('*') ? [] : [glob.replace(/[^/]*$/, '**/$&')];
  const family = ALIKE.find((extensions) => extensions.includes(extensionOf(glob))) ?? [];
  const word = /^\*\*\/([\w-]+)\/\*\*$/.exec(glob)?.[1];
  const looser = word ? [`**/${word}s/**`, `**/${word.replace(/s$/, '')}/**`, `**/*${word}*`] : [];
  const places = [glob, ...deeper, ...moved, ...looser];
  return [...places.slice(1), ...places.flatMap((each) => family.map((ending) => each.replace(/\w+$/, ending)))];
}
