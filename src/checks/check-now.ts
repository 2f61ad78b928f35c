import { MisslogError } from '../project/errors';
import { listFiles } from '../project/git';
import type { Project } from '../project/project';
import { fingerprintOf, readTree } from '../project/tree';
import { listed } from '../project/wording';
import { commandLines, matchingFiles, takesFiles } from './file-list';
import { recordCheck } from './record-check';
import type { CheckRun } from './run-check';
import type { Check } from './schema';

/** Runs the named checks, or all, because a person or CI asked. That is consent enough, so none has to be accepted. */
export async function checkNow(
  project: Project,
  checks: ReadonlyMap<string, Check>,
  names: readonly string[],
  signal: AbortSignal,
): Promise<Map<string, CheckRun>> {
  const unknown = names.find((name) => !checks.has(name));
  if (unknown !== undefined) {
    throw new MisslogError(
      `There is no check called "${unknown}". The config has ${listed([...checks.keys()]) || 'none'}.`,
    );
  }
  const tree = project.gitDir ? await readTree(project) : undefined;
  const runs = new Map<string, CheckRun>();
  // One after another: checks that a person runs together may share a build folder or a port.
  for (const [id, check] of checks) {
    if (names.length > 0 && !names.includes(id)) continue;
    const files = await filesFor(project, check, Object.keys(tree?.dirty ?? {}));
    const run = await recordCheck(project, id, check, { files, signal, tree: tree && fingerprintOf(tree) });
    if (run) runs.set(id, run);
  }
  return runs;
}

/** The uncommitted files; and where there are none, everything, so that a clean checkout does not pass unseen. */
export async function filesFor(project: Project, check: Check, uncommitted: readonly string[]): Promise<string[]> {
  if (!takesFiles(check)) return [];
  const changed = matchingFiles(check, uncommitted);
  if (commandLines(project.root, check, changed).length > 0) return changed;
  return check.files?.length ? matchingFiles(check, await listFiles(project)) : [check.cwd ?? '.'];
}
