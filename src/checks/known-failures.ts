import { identityOf } from '../project/finding';
import type { Project } from '../project/project';
import { changedFiles } from '../project/tree';
import type { Tree } from '../project/tree-schema';
import type { Turn } from '../turns/turn';
import { isResultOf, readResult } from './results';
import type { Check } from './schema';

/** What the checks' latest runs found, and which files have changed since each. */
export async function knownFailures(
  project: Project,
  checks: ReadonlyMap<string, Check>,
  tree: Tree,
): Promise<Turn['known']> {
  const known = [...checks].map(async ([id, check]) => {
    const result = readResult(project, id);
    if (!result?.tree || result.findings.length === 0 || !isResultOf(check, result)) return [];
    // The commit that it ran on may be gone.
    const changedSince = await changedFiles(project, result.tree, tree).catch(() => undefined);
    return changedSince ? [{ failures: result.findings.map(identityOf), changedSince }] : [];
  });
  return (await Promise.all(known)).flat();
}
