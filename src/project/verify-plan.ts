// What is refused before a plan writes anything.
import path from 'node:path';
import { MisslogError } from './errors';
import { entryAt } from './file-kind';
import { absolutePath, isInside, realPath, relativePath } from './paths';
import type { FileEdit, Plan } from './plan';
import type { Project } from './project';
import { decode, encodeLike, MAX_MEGABYTES, readBytes } from './text-file';

/** Windows and macOS also take these for `.git`. */
const GIT_FOLDER = /(?:^|\/)(?:\.git[. ]*|git~1)(?:[/:]|$)/i;

export function verifyPlan(project: Project, plan: Plan): void {
  for (const edit of plan.edits) {
    const escape = escapeOf(project, edit.path);
    if (escape) throw new MisslogError(`${edit.path} leads ${escape}, so Misslog will not write it.`);
    verifyText(project, edit);
  }
  refuseRivalEdits(project, plan);
}

/**
 * Where a path of the repository leads that it must not. A clone brings symlinks that look like the person's own, so
 * none is followed out. A file that Misslog itself places elsewhere is named in full, and its links are the person's.
 */
export function escapeOf({ root, gitDir }: Project, shown: string): string | undefined {
  const file = absolutePath(root, shown);
  // A bare repository may have its worktrees inside it.
  const isInGitDir = (place: string) => gitDir !== undefined && isInside(root, gitDir) && isInside(gitDir, place);
  const isNamedInFull = path.isAbsolute(shown) && (!isInside(root, file) || isInGitDir(file));
  if (isNamedInFull || shown.startsWith('~/')) return undefined;
  // Deleting takes the entry, and writing takes what that leads to.
  const places = [path.join(realPath(path.dirname(file)), path.basename(file)), realPath(file)];
  if (!places.every((place) => isInside(root, place))) return 'outside the repository';
  const isGits = (place: string) => GIT_FOLDER.test(relativePath(root, place)) || isInGitDir(place);
  return places.some(isGits) ? "into git's own folder" : undefined;
}

function verifyText(project: Project, edit: FileEdit): void {
  const file = absolutePath(project.root, edit.path);
  const bytes = readBytes(file);
  if (!bytes && entryAt(file)?.isSymbolicLink()) {
    throw new MisslogError(
      `${edit.path} is a symlink to a file that does not exist. Create that file, or remove the link.`,
    );
  }
  const text = bytes && decode(bytes);
  if (text !== edit.before) {
    throw new MisslogError(`${edit.path} has changed since this was planned, so nothing was written. Try again.`);
  }
  if (bytes && !encodeLike(bytes, text ?? '').equals(bytes)) {
    throw new MisslogError(`${edit.path} is not valid UTF-8, and writing it would damage it. Save it as UTF-8.`);
  }
  if (encodeLike(bytes, edit.after ?? '').length > MAX_MEGABYTES * 2 ** 20) {
    throw new MisslogError(`${edit.path} would be larger than ${MAX_MEGABYTES} MB, which Misslog cannot read again.`);
  }
}

/** Where two paths are one file, as with a linked CLAUDE.md, the second text would silently replace the first. */
function refuseRivalEdits(project: Project, plan: Plan): void {
  const written = new Map<string, FileEdit>();
  for (const edit of plan.edits.filter(({ before, after }) => after !== null && after !== before)) {
    const file = realPath(absolutePath(project.root, edit.path));
    const rival = written.get(file);
    if (rival && rival.after !== edit.after) {
      throw new MisslogError(`${rival.path} and ${edit.path} are one file, which cannot take two different texts.`);
    }
    written.set(file, edit);
  }
}
