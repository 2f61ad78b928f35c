// The guards' view of work that is no single turn: what is uncommitted, or a branch.
import { inForce, type InForce } from '../config/in-force';
import { type Config, parseConfig } from '../config/read-config';
import type { FileChange } from '../effects/effects';
import { effectsOf } from '../effects/file-text';
import { changesFrom, versionsAt } from '../effects/versions';
import { type Guards, rule, type Rulings } from '../guards/rulings';
import { MisslogError } from '../project/errors';
import { askGit } from '../project/git';
import { CONFIG_PATH, type Project, requireRepository } from '../project/project';
import { changedFiles, readTree } from '../project/tree';

/** How the working tree differs from a commit. From `nothing`, every file is new. */
export async function changesSince(
  project: Project,
  since: 'HEAD' | 'nothing' | { commit: string },
): Promise<FileChange[]> {
  const tree = await readTree(project);
  const head = since === 'HEAD' ? tree.head : since === 'nothing' ? undefined : since.commit;
  const files = await changedFiles(project, { ...tree, head, dirty: {} }, tree);
  return changesFrom(project, tree, files, await versionsAt(project, head, files));
}

export async function judgeChanges(project: Project, guards: Guards, changes: readonly FileChange[]): Promise<Rulings> {
  return rule(
    guards.filter(([, { mode }]) => mode !== 'observe'),
    effectsOf(project, changes, true),
  );
}

/** Where a branch left its base, and the base's rules. A pull request cannot weaken what judges it. */
export async function readBase(
  project: Project,
  config: Config,
  ref: string,
): Promise<{ commit: string; rules: InForce }> {
  requireRepository(project, '--base');
  const tip = (await askGit(project, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]))?.trim();
  const commit = tip && (await askGit(project, ['merge-base', tip, 'HEAD']))?.trim();
  if (!commit) {
    const cause = tip ? `"${ref}" and HEAD share no commit` : `Git knows no commit "${ref}"`;
    throw new MisslogError(`${cause}. In CI, fetch the whole history (fetch-depth: 0).`);
  }
  const base = parseConfig((await askGit(project, ['show', `${tip}:${CONFIG_PATH}`])) ?? null);
  return { commit, rules: inForce(config, base.exists && base.readable ? base : config) };
}
