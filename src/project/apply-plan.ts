import { readlinkSync, statSync } from 'node:fs';
import { chmod, mkdir, rm, rmdir, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, MisslogError } from './errors';
import { entryAt } from './file-kind';
import { withLock } from './lock';
import { orNothing } from './or-nothing';
import { absolutePath, isInside, realPath } from './paths';
import { type FileEdit, type Plan, planSchema, reverseEdit } from './plan';
import { type Project, requireTrust } from './project';
import { replaceFile } from './replace-file';
import { StoredFormat } from './stored';
import { decode, encodeLike, readBytes, readText } from './text-file';

const intents = new StoredFormat(1, planSchema);

export type Apply = (plan: Plan) => Promise<void>;

/**
 * The only way to change a user's files. `work` runs under the worktree's write lock, so what it reads
 * is still true when it applies its plan.
 */
export async function changeFiles<Result>(project: Project, work: (apply: Apply) => Promise<Result>): Promise<Result> {
  requireTrust(project);
  return withLock(project, 'write', async () => {
    await rollBackInterrupted(project);
    return work((plan) => applyWhole(project, plan));
  });
}

/** Notes what else it takes to bring back the files that a plan is about to delete. */
export function reversible(project: Project, plan: Plan): Plan {
  const edits = plan.edits.map((edit) => {
    const file = absolutePath(project.root, edit.path);
    const stats = edit.after === null ? orNothing(() => statSync(file)) : undefined;
    if (!stats) return edit;
    const mark = edit.before?.startsWith('\uFEFF') ? readBytes(file)?.toString('hex', 0, 2) : undefined;
    return { ...edit, entry: { mode: stats.mode & 0o777, link: orNothing(() => readlinkSync(file)), mark } };
  });
  return { ...plan, edits };
}

async function applyWhole(project: Project, plan: Plan): Promise<void> {
  for (const edit of plan.edits) verify(project, edit);
  refuseRivalEdits(project, plan);
  // One file is replaced atomically. Several need a record, from which a killed run is rolled back.
  if (plan.edits.length > 1) await intents.write(intentFile(project), reversible(project, plan));
  try {
    for (const edit of plan.edits) await write(project, edit);
  } catch (error) {
    await rollBackInterrupted(project);
    throw new MisslogError(`Nothing was changed, because a file could not be written: ${messageOf(error)}`);
  }
  await rm(intentFile(project), { force: true });
}

async function rollBackInterrupted(project: Project): Promise<void> {
  for (const edit of intents.read(intentFile(project))?.edits ?? []) {
    if (readText(absolutePath(project.root, edit.path)) === edit.after) await write(project, reverseEdit(edit));
  }
  await rm(intentFile(project), { force: true });
}

function intentFile(project: Project): string {
  return path.join(project.worktreeState, 'applying.json');
}

function verify(project: Project, edit: FileEdit): void {
  const file = absolutePath(project.root, edit.path);
  const placedElsewhere = path.isAbsolute(edit.path) || edit.path.startsWith('~/');
  if (!placedElsewhere && !isInside(project.root, realPath(file))) {
    throw new MisslogError(`${edit.path} leads outside the repository, so Misslog will not write it.`);
  }
  const bytes = readBytes(file);
  if (!bytes && entryAt(file)?.isSymbolicLink()) {
    throw new MisslogError(
      `${edit.path} is a symlink to a file that does not exist. Create that file, or remove the link.`,
    );
  }
  if ((bytes && decode(bytes)) !== edit.before) {
    throw new MisslogError(`${edit.path} has changed since this was planned, so nothing was written. Try again.`);
  }
  if (bytes && !encodeLike(bytes, decode(bytes)).equals(bytes)) {
    throw new MisslogError(`${edit.path} is not valid UTF-8, and writing it would damage it. Save it as UTF-8.`);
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

async function write(project: Project, { path: shown, before, after, executable, entry }: FileEdit): Promise<void> {
  const file = absolutePath(project.root, shown);
  if (after === null) {
    await rm(file, { force: true });
    await removeEmptyFolders(project.root, path.dirname(file));
    return;
  }
  if (before === null && entry) await bringBack(file, after, entry);
  else if (after !== before) await replaceFile(file, encodeLike(readBytes(file), after));
  if (executable !== undefined) {
    const { mode } = await stat(file);
    await chmod(file, executable ? mode | 0o111 : mode & ~0o111);
  }
}

/** A link whose target no longer has the text comes back as a file, which leaves the target alone. */
async function bringBack(
  file: string,
  text: string,
  { mode, link, mark = '' }: NonNullable<FileEdit['entry']>,
): Promise<void> {
  const folder = realPath(path.dirname(file));
  if (link !== undefined && orNothing(() => readText(path.resolve(folder, link))) === text) {
    await mkdir(folder, { recursive: true });
    await symlink(link, file);
  } else {
    await replaceFile(file, encodeLike(Buffer.from(mark, 'hex'), text), { mode });
    await chmod(file, mode);
  }
}

async function removeEmptyFolders(root: string, start: string): Promise<void> {
  try {
    for (let folder = start; folder !== root && isInside(root, folder); folder = path.dirname(folder)) {
      await rmdir(folder);
    }
  } catch {
    // The first folder that still holds something ends the climb.
  }
}
