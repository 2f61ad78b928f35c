import { escapeGlob } from '../project/globs';
import { listFiles } from '../project/git';
import { planExclusions } from '../project/local-files';
import type { FileEdit } from '../project/plan';
import type { Project } from '../project/project';

/** Those of the files that a commit would carry, and which a set-up for this clone alone must leave as they are. */
export async function sharedAmong(project: Project, files: readonly string[]): Promise<Set<string>> {
  return new Set(files.length > 0 ? await listFiles(project, files.map(escapeGlob)) : []);
}

/** The edits, and the one that keeps their new files out of git. */
export function keptLocal(project: Project, edits: readonly FileEdit[]): FileEdit[] {
  const created = edits.filter(({ before }) => before === null).map(({ path }) => path);
  return [...edits, ...planExclusions(project, created)];
}
