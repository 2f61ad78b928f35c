import path from 'node:path';
import { launchedBy } from '../agents/formats/hook-dialect';
import type { Item } from '../harness/item';
import { MisslogError } from '../project/errors';
import { entryAt } from '../project/file-kind';
import { removeJson } from '../project/jsonc-edit';
import { absolutePath, displayPath, isInside, realPath } from '../project/paths';
import { type FileEdit, planFile } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { removeRule } from './edit-rule';
import { isUsersOwn, placesOf } from './sightings';
import type { WrittenRule } from './written-rules';

/**
 * The edits that take one item or one written rule out, and leave all else as it is. A skill loses its SKILL.md.
 * An item of the user's own has a path outside the project, also when `project` is a copy.
 */
export async function editsWithout(project: Project, part: Item | WrittenRule): Promise<FileEdit[]> {
  const { id, path: file } = 'item' in part ? part.item : part;
  if (!isInside(project.root, absolutePath(project.root, file)) && !(await isUsersOwn(project, file)))
    throw new MisslogError(
      `${file} is outside the repository, and only a link or an import leads to it. Take that out by hand.`,
    );
  const edits = 'item' in part ? withoutRule(project, part) : await withoutItem(project, part);
  if (edits.length === 0) throw new MisslogError(`${id} is no longer there.`);
  const deleted = edits.find(({ after }) => after === null);
  return deleted ? [...edits, ...(await withoutLinks(project, deleted))] : edits;
}

function withoutRule(project: Project, rule: WrittenRule): FileEdit[] {
  const { item, start, end, text } = rule;
  if (readText(absolutePath(project.root, item.path))?.slice(start, end) !== text)
    throw new MisslogError(`${item.path} no longer has that sentence. Try again.`);
  return removeRule(project, item.path, rule);
}

async function withoutItem(project: Project, item: Item): Promise<FileEdit[]> {
  if (item.kind === 'hook') return withoutHook(project, item);
  if (item.kind === 'steering' || item.kind === 'skill') return planFile(project, item.path, () => null);
  if (item.id === CONFIG_PATH) throw new MisslogError(`Name one guard or check of ${CONFIG_PATH}.`);
  return planFile(project, CONFIG_PATH, (text) => text && removeJson(text, [`${item.kind}s`, item.id]));
}

async function withoutHook(project: Project, item: Item): Promise<FileEdit[]> {
  if (launchedBy(item.command))
    throw new MisslogError(`${item.id} is Misslog's own hook, which every guard needs. Pause or uninstall it instead.`);
  const places = await placesOf(project, item.path);
  return planFile(project, item.path, (text) => {
    if (text === null) return null;
    const file = { path: item.path, text, root: project.root };
    const reading = places
      .filter(({ source }) => source.kind === 'hook')
      .flatMap(({ source, foundAt, folder }) =>
        source.read({ ...file, foundAt, folder: folder === undefined ? undefined : path.join(project.root, folder) }),
      )
      // A hook without a name of its own is known by its position, which another may have taken.
      .findLast(
        ({ name, label = item.label }) => item.id === item.path + (name ? `#${name}` : '') && label === item.label,
      );
    const rest = reading ? reading.without?.() : text;
    if (rest === undefined)
      throw new MisslogError(`Misslog cannot take ${item.id} out and leave the rest of its file. Do that by hand.`);
    return rest;
  });
}

/** A symlink by which another agent finds the file would lead nowhere. */
async function withoutLinks(project: Project, { path: file, before }: FileEdit): Promise<FileEdit[]> {
  const links = (await placesOf(project, file))
    .filter(({ foundAt }) => entryAt(foundAt)?.isSymbolicLink())
    .map(({ foundAt }) =>
      displayPath(project.root, path.join(realPath(path.dirname(foundAt)), path.basename(foundAt))),
    );
  return [...new Set(links)].map((link) => ({ path: link, before, after: null }));
}
