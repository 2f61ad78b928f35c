import type { Config } from '../../config/read-config';
import { withCopy } from '../../copies/scratch-copy';
import { MisslogError } from '../../project/errors';
import { askGit, git } from '../../project/git';
import { type Project, requireRepository } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { listed } from '../../project/wording';
import type { About } from '../../runners/runner';
import type { DriftFinding } from '../measure';
import { measuresNamed, type RunOptions, takeMeasures } from '../run-drift';
import { keyOf, type Taken } from '../take-measure';
import { gatingChecks, measuresIn, whyChecksFail } from './judge-fix';

export const DEFAULT_LIMIT = 5;

/** Judging one such fix takes an install or a whole mutation run. */
const ONLY_BY_NAME = ['old-dependencies', 'mutation-score'];
const BRANCHES = 'misslog-drift';

export interface Fixable {
  readonly finding: DriftFinding;
  /** Its measure, before the fix. */
  readonly before: Taken;
  readonly branch: string;
}

export interface FixList {
  readonly commit: string;
  readonly fixable: readonly Fixable[];
  readonly notes: readonly string[];
}

/** Measures HEAD in a scratch copy, since that is where the branches start. It asks no agent. */
export async function findFixable(
  project: Project,
  config: Config,
  names: readonly string[],
  options: RunOptions,
): Promise<FixList> {
  requireRepository(project, 'Fixing drift');
  const commit = (await askGit(project, ['rev-parse', '--verify', 'HEAD']))?.trim();
  if (!commit) throw new MisslogError('Each fix becomes a branch, so this needs a first commit.');
  const format = '--format=%(refname:lstrip=2)';
  const branches = new Set((await git(project, ['for-each-ref', format, `refs/heads/${BRANCHES}`])).split('\n'));
  return withCopy(project, { commit, signal: options.signal }, async (copy) => {
    const measures = measuresNamed(measuresIn(copy, config), names).filter(
      ({ id }) => names.length > 0 || !(ONLY_BY_NAME.includes(id) || config.drift.get(id)?.run),
    );
    const taken = await takeMeasures(copy.project, measures, options);
    const all = taken.flatMap((before) =>
      before.findings.map((finding) => ({ finding, before, branch: branchFor(finding) })),
    );
    const distinct = [...new Map(all.toReversed().map((each) => [each.branch, each])).values()].reverse();
    const fixable = distinct.filter(({ branch }) => !branches.has(branch));
    const failure = fixable.length > 0 && (await whyChecksFail(copy, config, [], options.signal));
    if (failure) throw new MisslogError(`No fix could be kept, because even without one ${failure}. Mend that first.`);
    const notes = [
      ...taken.flatMap(({ id, reason }) => (reason ? `${id} was not measured: ${reason}.` : [])),
      ...(fixable.length < distinct.length
        ? [`Findings that already have a branch: ${distinct.length - fixable.length}.`]
        : []),
    ];
    return { commit, fixable, notes };
  });
}

/** What a person agrees to, beside the number of runs. */
export function describeTerms({ destination }: About, config: Config): string {
  return `${describePrice(config)} What it reads is sent to ${destination}.`;
}

export function describePrice(config: Config): string {
  const checks = gatingChecks(config).map(([id]) => id);
  const judging =
    checks.length > 0 ? `A fix has to pass ${listed(checks)}.` : 'The config has no checks to judge a fix.';
  return `You pay for a run whether or not its fix is kept. ${judging}`;
}

/** The same finding always gets the same name, so that it is not paid for twice. */
function branchFor(finding: DriftFinding): string {
  return `${BRANCHES}/${finding.source.replace(/\W+/g, '-').slice(0, 40)}-${sha256(keyOf(finding)).slice(0, 8)}`;
}
