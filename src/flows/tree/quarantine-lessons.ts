import path from 'node:path';
import { MEMORY_FOLDERS, SHELVES } from '../../lessons/lesson';
import { changeFiles } from '../../project/apply-plan';
import { entriesIn, entryAt } from '../../project/file-kind';
import { planFile } from '../../project/plan';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';

const FOLDERS = MEMORY_FOLDERS.map((folder) => `${folder}/${SHELVES.lesson}`);

export function isLesson(file: string): boolean {
  return /\.md$/i.test(file) && FOLDERS.some((folder) => file.startsWith(`${folder}/`));
}

export function lessonFiles({ root }: Project): string[] {
  const filesIn = (folder: string): string[] =>
    entriesIn(path.join(root, folder)).flatMap((entry) =>
      entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
  return FOLDERS.flatMap(filesIn).filter(isLesson);
}

/** Every later session would trust what an agent wrote among the lessons. Gives the file that now holds its text. */
export async function quarantineLesson(
  project: Project,
  file: string,
  earlier: string | undefined,
): Promise<string | undefined> {
  const written = readText(path.join(project.root, file));
  const wanted = file.replace(`/${SHELVES.lesson}/`, `/${SHELVES.quarantine}/`);
  const isTaken = entryAt(path.join(project.root, wanted)) !== undefined;
  const target = isTaken ? wanted.replace(/\.md$/i, `-${sha256(written ?? '').slice(0, 6)}.md`) : wanted;
  await changeFiles(project, (apply) => {
    const moved = written === null ? [] : planFile(project, target, () => written);
    return apply({
      title: 'Quarantine a lesson',
      edits: [...moved, ...planFile(project, file, () => earlier ?? null)],
    });
  });
  return written === null ? undefined : target;
}
