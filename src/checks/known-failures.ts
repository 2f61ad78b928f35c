import { identityOf } from '../project/finding';
import type { Project } from '../project/project';
import { changedFiles } from '../project/tree';
import type { Tree } from '../project/tree-schema';
import { matchingFiles } from './file-list';
import { isResultOf, readResult } from './results';
import type { Check } from './schema';

/** The identities of the failures that the checks' latest runs found, and that nothing since is likely to have mended. */
export async function knownFailures(
  project: Project,
  checks: ReadonlyMap<string, Check>,
  tree: Tree,
): Promise<string[]> {
  const known = [...checks].map(async ([id, check]) => {
    const result = readResult(project, id);
    if (!result?.tree || result.findings.length === 0 || !isResultOf(check, result)) return [];
    // The commit that it ran on may be gone.
    const changed = await changedFiles(project, result.tree, tree).catch(() => undefined);
    const mayBeMended = (file: string | null) =>
      !changed || (file === null ? matchingFiles(check, changed).length > 0 : changed.includes(file));
    return result.findings.filter(({ path }) => !mayBeMended(path)).map(identityOf);
  });
  return (await Promise.all(known)).flat();
}
