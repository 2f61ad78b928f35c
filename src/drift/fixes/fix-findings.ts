import type { Config } from '../../config/read-config';
import { withCopy } from '../../copies/scratch-copy';
import { messageOf } from '../../project/errors';
import { describeFinding } from '../../project/finding';
import type { Project } from '../../project/project';
import { asSentence, oneLine } from '../../project/wording';
import type { Worker } from '../../runners/worker';
import type { Line } from '../describe-run';
import type { DriftFinding } from '../measure';
import type { RunOptions } from '../run-drift';
import type { Fixable, FixList } from './find-fixable';
import { createBranch, treeOf } from './fix-branch';
import { whyChecksFail, whyNotFixed, whyUnfit } from './judge-fix';

export const DEFAULT_MAX_LINES = 80;
const AGENT_TIMEOUT_MS = 10 * 60_000;

export interface Fix {
  readonly finding: DriftFinding;
  /** Null where it was not kept. */
  readonly branch: string | null;
  readonly reason: string | null;
}

interface Means extends RunOptions {
  readonly config: Config;
  readonly worker: Worker;
  readonly maxLines: number;
}

/** One run of the agent for each finding, each in a fresh copy. Cancelling keeps the branches made so far. */
export async function fixFindings(project: Project, { commit, fixable }: FixList, means: Means): Promise<Fix[]> {
  const fixes: Fix[] = [];
  let obstacle: string | undefined;
  for (const each of fixable) {
    means.onProgress?.(fixes.length, fixable.length, each.finding.source);
    const { reason, stopsAll } =
      obstacle === undefined
        ? await attempt(project, commit, each, means).catch((error: unknown) => ({
            reason: means.signal.aborted ? 'it was cancelled' : messageOf(error),
            stopsAll: true,
          }))
        : { reason: `it was not tried, as the one before ended with: ${obstacle}`, stopsAll: false };
    if (stopsAll) obstacle = reason;
    fixes.push({ finding: each.finding, branch: reason === undefined ? each.branch : null, reason: reason ?? null });
  }
  return fixes;
}

function attempt(project: Project, commit: string, fixable: Fixable, { config, worker, maxLines, signal }: Means) {
  const { finding, branch } = fixable;
  return withCopy(project, { commit }, async (copy): Promise<{ reason?: string; stopsAll?: boolean }> => {
    const prompt = promptFor(finding, maxLines);
    const { ending, error } = await worker.work({
      cwd: copy.root,
      env: copy.env,
      prompt,
      tools: 'edits',
      signal,
      timeoutMs: AGENT_TIMEOUT_MS,
    });
    signal.throwIfAborted();
    if (error) return { reason: error.message, stopsAll: error.kind !== 'crash' };
    if (ending !== 'done') return { reason: 'the agent did not finish in time' };
    const unfit = await whyUnfit(copy, config, finding, maxLines);
    if (unfit) return { reason: unfit };

    const files = (await copy.changes()).map(({ path }) => path);
    // Before the checks, which may write files of their own.
    const tree = await treeOf(project, commit, copy, files);
    const reason =
      (await whyNotFixed(copy, config, fixable, signal)) ?? (await whyChecksFail(copy, config, files, signal));
    if (reason) return { reason };
    const message = `${oneLine(`Fix ${finding.source} in ${finding.path ?? 'the project'}`)}\n\n${describeFinding(finding)}\n`;
    await createBranch(project, branch, { tree, parent: commit, message });
    return {};
  });
}

function promptFor(finding: DriftFinding, maxLines: number): string {
  return [
    `Make one small fix in this repository, for this finding of the measure "${finding.source}":`,
    `${describeFinding(finding)}\n${finding.fix}`,
    `Change nothing else, and at most ${maxLines} lines, added and removed together. Leave no new finding behind.`,
    'Do not weaken a test or a check, and do not hide the finding from its tool. Do not commit.',
    'If the finding is wrong, or no small fix is safe, change nothing.',
  ].join('\n\n');
}

export function describeFixes(fixes: readonly Fix[]): Line[] {
  const kept = fixes.filter(({ branch }) => branch).length;
  return [
    { text: `Fixes kept: ${kept} of ${fixes.length}.`, tone: 'bold' },
    ...fixes.flatMap(({ finding, branch, reason }): Line[] => [
      branch
        ? { text: `✓ ${branch}`, tone: 'green' }
        : { text: oneLine(asSentence(`✗ Not kept: ${reason}`)), tone: 'red' },
      { text: `  ${oneLine(describeFinding(finding))}`, finding },
    ]),
    ...(kept > 0
      ? [{ text: '"git show BRANCH" shows a fix, and "git cherry-pick BRANCH" takes it.', tone: 'dim' } as const]
      : []),
  ];
}
