import path from 'node:path';
import { readFrontMatter, textField } from '../agents/formats/front-matter';
import type { Item } from '../harness/item';
import { topicOf } from '../inbox/topic';
import { citation } from '../misses/citations';
import type { Miss } from '../misses/entries';
import { groupBy } from '../project/group-by';
import { absolutePath, isInside } from '../project/paths';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { withListItem } from '../rules/bullets';
import { asProse } from './prose';
import { closeness, RELATED, subjectOf } from './subject';

export const COMMON_MISTAKES = '## Common mistakes';
const TITLE = /^[#\s\P{L}]*(?:common (?:mistakes|pitfalls)|よくある(?:間違い|失敗|ミス))/iu;

/**
 * The project's skill that a miss is about, in all its copies. Empty when unsure.
 * `usedSkills` names those that were loaded in the sessions behind the miss.
 */
export function skillFor(
  project: Project,
  items: readonly Item[],
  miss: Miss,
  usedSkills: readonly string[] = [],
): Item[] {
  const own = items.filter(
    ({ kind, agents, path: file }) =>
      kind === 'skill' && agents.length > 0 && isInside(project.root, absolutePath(project.root, file)),
  );
  // In another folder of the project, the same name is another skill.
  const skills = groupBy(own, (item) => path.posix.join(item.path, '../../../..', item.label));
  const [best, second] = [...skills.values()]
    .map((copies) => ({ copies, score: Math.max(...copies.map((copy) => scoreOf(project, copy, miss, usedSkills))) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= RELATED && best.score > (second?.score ?? 0) ? best.copies : [];
}

function scoreOf({ root }: Project, { path: file, label }: Item, miss: Miss, usedSkills: readonly string[]): number {
  const foundAt = absolutePath(root, file);
  const text = readText(foundAt) ?? '';
  if (text.includes(citation(miss.id)) || isNamed(label, miss)) return Infinity;
  const description = textField(readFrontMatter({ path: file, foundAt, text, root, folder: root }), 'description');
  const score = closeness(subjectOf(label, description ?? ''), miss);
  if (!usedSkills.includes(label)) return score;
  // Having been loaded is not enough: a session also goes wrong in ways that its skill has no bearing on.
  const told = topicOf(miss.what);
  const isTouchedOn = text.split('\n').some((line) => [...topicOf(line)].some((term) => told.has(term)));
  return isTouchedOn || score > 0 ? score + RELATED : 0;
}

/** "The release skill", "skills/release" and "/release" name it. The word alone does not. */
function isNamed(name: string, { request, what, fix }: Miss): boolean {
  const text = ` ${request} ${what} ${fix} `.toLowerCase().replace(/["'`,:;()]|\.(?= )/g, ' ');
  const word = name.toLowerCase();
  return [` ${word} skill `, ` skill ${word} `, `skills/${word}/`, `skills/${word} `, ` /${word} `].some((form) =>
    text.replace(/\s+/g, ' ').includes(form),
  );
}

/** `text` is plain text, with code spans. A copy that already has it is left alone. */
export function addCommonMistake(project: Project, skills: readonly Item[], text: string): FileEdit[] {
  const place = { heading: COMMON_MISTAKES, isHeading: (line: string) => TITLE.test(line), followsProse: true };
  return skills.flatMap((skill) =>
    planFile(project, skill.path, (whole) => whole && withListItem(whole, asProse(text), place)),
  );
}
