import { listFiles } from '../project/git';
import type { Project } from '../project/project';
import { commandLines, matchingFiles, takesFiles } from './file-list';
import { type Outcome, recordCheck } from './record-check';
import type { Check } from './schema';

export async function checkNow(
  project: Project,
  checks: readonly (readonly [string, Check])[],
  changed: readonly string[],
  signal: AbortSignal,
): Promise<Map<string, Outcome>> {
  const runs = new Map<string, Outcome>();
  // One after another: checks that a person runs together may share a build folder or a port.
  for (const [id, check] of checks) {
    const run = await recordCheck(project, id, check, { files: await filesFor(project, check, changed), signal });
    if (run) runs.set(id, run);
  }
  return runs;
}

/** The changed files; and where there are none, everything, so that a clean checkout does not pass unseen. */
export async function filesFor(project: Project, check: Check, uncommitted: readonly string[]): Promise<string[]> {
  if (!takesFiles(check)) return [];
  const changed = matchingFiles(check, uncommitted);
  if (commandLines(project.root, check, changed).length > 0) return changed;
  return check.files?.length ? matchingFiles(check, await listFiles(project)) : [check.cwd ?? '.'];
}
