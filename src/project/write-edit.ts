import { chmod, mkdir, rm, rmdir, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { orNothing } from './or-nothing';
import { absolutePath, isInside, realPath } from './paths';
import type { FileEdit } from './plan';
import type { Project } from './project';
import { replaceFile } from './replace-file';
import { encodeLike, readBytes, readText } from './text-file';

/** Only under the write lock, and for an edit that has been verified. */
export async function writeEdit(project: Project, edit: FileEdit): Promise<void> {
  const { before, after, executable, entry } = edit;
  const file = absolutePath(project.root, edit.path);
  // Staged in our own folder, so that a kill leaves nothing of ours among the person's files.
  const staging = path.join(project.worktreeState, 'staged');
  if (after === null) {
    await rm(file, { force: true });
    await removeEmptyFolders(project.root, path.dirname(file));
    return;
  }
  if (before === null && entry) await bringBack(file, after, entry, staging);
  else if (after !== before) {
    const marked = before?.startsWith('\uFEFF') ? readBytes(file) : Buffer.from(entry?.mark ?? '', 'hex');
    await replaceFile(file, encodeLike(marked, after), { staging });
  }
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
  staging: string,
): Promise<void> {
  const folder = realPath(path.dirname(file));
  if (link !== undefined && orNothing(() => readText(path.resolve(folder, link))) === text) {
    await mkdir(folder, { recursive: true });
    await symlink(link, file);
  } else {
    await replaceFile(file, encodeLike(Buffer.from(mark, 'hex'), text), { mode, staging });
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
