import { matchingFiles, takesFiles } from '../checks/file-list';
import { recordCheck } from '../checks/record-check';
import type { CheckResult } from '../checks/results';
import type { Check } from '../checks/schema';
import { HOOK_TIMEOUTS } from '../agents/formats/hook-dialect';
import { messageOf } from '../project/errors';
import type { Finding } from '../project/finding';
import type { Project } from '../project/project';
import { withoutOrphans } from '../project/reaper';
import { changedFiles } from '../project/tree';
import type { Turn } from '../turns/turn';
import type { TurnChanges } from '../turns/turn-changes';

/** Ours comes before the agent's, which would end the hook without a word. */
export const STOP_DEADLINE_MS = (HOOK_TIMEOUTS.stop - 20) * 1000;

export interface StopCheck {
  readonly id: string;
  readonly check: Check;
  /** The changed files that set it off. */
  readonly files: readonly string[];
  readonly findings: readonly Finding[];
  readonly flaky?: boolean;
  /** Why it gave no verdict. */
  readonly reason?: string;
}

/** Runs, side by side, the stop checks that the turn's changes set off. */
export async function runStopChecks(
  project: Project,
  checks: readonly (readonly [string, Check])[],
  turn: Turn,
  soFar: TurnChanges,
  signal: AbortSignal,
): Promise<StopCheck[]> {
  const { tree, changes, activity, authorOf, isIgnored } = soFar;
  const changed = changes.map(({ path }) => path).filter((file) => !isIgnored(file) && authorOf(file) !== 'other');

  // Any file may be an input, whatever the check's globs say. A stale pass is far worse than a needless run.
  const stands = async (check: Check, files: readonly string[], result: CheckResult) => {
    if (!result.tree || result.verdict === 'unfinished' || result.startedAt < turn.startedAt) return false;
    const covered = new Set(result.files);
    if (!activity.isQuietSince(result.startedAt) || (takesFiles(check) && !files.every((file) => covered.has(file))))
      return false;
    const since = await changedFiles(project, result.tree, tree);
    return since.length === 0;
  };

  const setOff = checks
    .map(([id, check]) => ({ id, check, files: matchingFiles(check, changed) }))
    .filter(({ files }) => files.length > 0);
  const run = async ({ id, check, files }: (typeof setOff)[number]): Promise<StopCheck> => {
    const occasion = {
      files,
      signal,
      tree,
      countsHit: false,
      stands: (result: CheckResult) => stands(check, files, result),
    };
    // One check's trouble must not cost the verdicts of the others, or the guards'.
    const outcome = await recordCheck(project, id, check, occasion).catch((error: unknown) => ({
      findings: [],
      reason: `gave no verdict: ${messageOf(error)}`,
      flaky: false,
    }));
    const { findings, flaky, reason } = outcome ?? { findings: [], flaky: false, reason: 'ran out of time' };
    return { id, check, files, findings, flaky, reason };
  };
  // An agent may kill its hook outright, and a check that never ends would then have nobody to time it.
  return setOff.length > 0 ? withoutOrphans(() => Promise.all(setOff.map(run))) : [];
}
