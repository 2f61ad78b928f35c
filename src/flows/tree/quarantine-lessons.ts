import path from 'node:path';
import type { FileChange } from '../../effects/effects';
import { MEMORY_FOLDERS, SHELVES } from '../../lessons/lesson';
import { changeFiles } from '../../project/apply-plan';
import { entryAt } from '../../project/file-kind';
import { planFile } from '../../project/plan';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';

export function isLesson(file: string): boolean {
  return file.endsWith('.md') && MEMORY_FOLDERS.some((folder) => file.startsWith(`${folder}/${SHELVES.lesson}/`));
}

/** Every later session would trust what an agent wrote among the lessons. Gives the file that now holds its text. */
export async function quarantineLesson(
  project: Project,
  { path: file, kind, before, after }: FileChange,
): Promise<string | undefined> {
  const [earlier, written] = [before(), after()];
  if (earlier === undefined || written === undefined) return undefined;
  const wanted = file.replace(`/${SHELVES.lesson}/`, `/${SHELVES.quarantine}/`);
  const isTaken = entryAt(path.join(project.root, wanted)) !== undefined;
  const target = isTaken ? wanted.replace(/\.md$/, `-${sha256(written).slice(0, 6)}.md`) : wanted;
  await changeFiles(project, (apply) => {
    const moved = kind === 'delete' ? [] : planFile(project, target, () => written);
    const edits = [...moved, ...planFile(project, file, () => (kind === 'create' ? null : earlier))];
    return apply({ title: 'Quarantine a lesson', edits });
  });
  return kind === 'delete' ? undefined : target;
}
