// Later steps and sessions take the lessons and the scopes for a person's words, so no run may write them.
import path from 'node:path';
import { MEMORY_FOLDERS, SHELVES } from '../../lessons/lesson';
import { changeFiles } from '../../project/apply-plan';
import { entriesIn, entryAt } from '../../project/file-kind';
import { planFile } from '../../project/plan';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';
import { SCOPES_PATH } from '../scopes/scope';

const FOLDERS = [...MEMORY_FOLDERS.map((folder) => `${folder}/${SHELVES.lesson}`), SCOPES_PATH];

export function isTrusted(file: string): boolean {
  return /\.md$/i.test(file) && FOLDERS.some((folder) => file.startsWith(`${folder}/`));
}

export function trustedFiles({ root }: Project): string[] {
  const filesIn = (folder: string): string[] =>
    entriesIn(path.join(root, folder)).flatMap((entry) =>
      entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
  return FOLDERS.flatMap(filesIn).filter(isTrusted);
}

/** Puts `earlier` back. What was written to a lesson goes into quarantine, and that file is given. */
export async function takeBack(
  project: Project,
  file: string,
  earlier: string | undefined,
): Promise<string | undefined> {
  const written = file.startsWith(SCOPES_PATH) ? null : readText(path.join(project.root, file));
  const wanted = file.replace(`/${SHELVES.lesson}/`, `/${SHELVES.quarantine}/`);
  const isTaken = entryAt(path.join(project.root, wanted)) !== undefined;
  const target = isTaken ? wanted.replace(/\.md$/i, `-${sha256(written ?? '').slice(0, 6)}.md`) : wanted;
  await changeFiles(project, (apply) => {
    const moved = written === null ? [] : planFile(project, target, () => written);
    return apply({ title: `Put back ${file}`, edits: [...moved, ...planFile(project, file, () => earlier ?? null)] });
  });
  return written === null ? undefined : target;
}
