import { existsSync } from 'node:fs';
import path from 'node:path';
import { recordEvents } from '../history/history';
import { describeFinding, identityOf } from '../project/finding';
import { withLock } from '../project/lock';
import { type Project, requireTrust } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { fingerprintOf, readTree } from '../project/tree';
import type { Tree } from '../project/tree-schema';
import { DAY_MS } from '../turns/session-files';
import { takesFiles } from './file-list';
import { type CheckResult, isResultOf, logFile, readResult, writeResult } from './results';
import { type CheckRun, runCheck } from './run-check';
import type { Check } from './schema';

const FLAKY_FOR_MS = 7 * DAY_MS;

export interface Occasion {
  readonly files: readonly string[];
  readonly signal: AbortSignal;
  readonly env?: NodeJS.ProcessEnv;
  /** The tree as it is now, where the caller has just read it. */
  readonly tree?: Tree;
  /** False where the caller counts it, knowing whose fault it was. */
  readonly countsHit?: boolean;
  /** Asked once any other run of the check has ended, with that run's result. */
  readonly stands?: (result: CheckResult) => Promise<boolean>;
}

export type Outcome = Pick<CheckRun, 'status' | 'reason' | 'findings' | 'seconds' | 'timedOut'> & {
  readonly flaky?: boolean;
};

/**
 * Runs a check, never beside another run of it in any process, and keeps the result, the log, the time and the hit.
 * Gives nothing where it was cancelled.
 */
export async function recordCheck(
  project: Project,
  id: string,
  check: Check,
  occasion: Occasion,
): Promise<Outcome | undefined> {
  requireTrust(project);
  const { files, signal, stands } = occasion;
  const work = async (): Promise<Outcome | undefined> => {
    const stored = readResult(project, id);
    const previous = stored && isResultOf(check, stored) ? stored : undefined;
    if (previous && (await stands?.(previous))) return { ...previous, seconds: 0 };

    const startedAt = Date.now();
    const tree = occasion.tree ?? (project.gitDir ? await readTree(project) : undefined);
    const run = await runCheck(project, id, check, files, signal, occasion.env);
    if (signal.aborted) return undefined;
    const result = resultOf(
      project,
      check,
      run,
      { startedAt, tree, files: takesFiles(check) ? [...files] : [] },
      previous,
    );
    // Finding the same failure on every save is one catch.
    const known = new Set(previous?.findings.map(identityOf));
    const caught = run.findings.find((finding) => !known.has(identityOf(finding)));
    await replaceFile(logFile(project, id), run.log, { fsync: false });
    await writeResult(project, id, { ...result, accepted: previous?.accepted && !caught && run.status === 'failed' });
    recordEvents(project, [{ type: 'timed', item: id, seconds: run.seconds }]);
    if (caught && occasion.countsHit !== false)
      recordEvents(project, [{ type: 'caught', item: id, detail: describeFinding(caught) }]);
    if (result.flaky && !previous?.flaky) recordEvents(project, [{ type: 'flaky', item: id }]);
    return { ...run, flaky: result.flaky };
  };
  try {
    return await withLock(project, `check-${id}`, work, signal);
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

function resultOf(
  project: Project,
  check: Check,
  run: CheckRun,
  inputs: Pick<CheckResult, 'startedAt' | 'tree' | 'files'>,
  previous: CheckResult | undefined,
): CheckResult {
  // A run on some files says nothing about the others.
  const covered = new Set([...inputs.files, ...run.findings.map((finding) => finding.path)]);
  const isUncovered = (file: string | null) =>
    file !== null && !covered.has(file) && existsSync(path.join(project.root, file));
  const isPartial = takesFiles(check) && !covered.has(check.cwd ?? '.');
  const kept = isPartial ? (previous?.findings ?? []).filter((finding) => isUncovered(finding.path)) : [];

  const keyOf = ({ tree, files }: typeof inputs) => tree && `${fingerprintOf(tree)}\n${files.toSorted().join('\n')}`;
  const isRepeat = previous?.tree !== undefined && keyOf(previous) === keyOf(inputs);
  const verdicts = [previous?.verdict, run.status];
  const flakyAt =
    isRepeat && verdicts.includes('passed') && verdicts.includes('failed') ? inputs.startedAt : previous?.flakyAt;
  return {
    ...inputs,
    verdict: run.status,
    status: run.status === 'passed' && kept.length > 0 ? 'failed' : run.status,
    reason: run.reason,
    findings: [...run.findings, ...kept],
    run: check.run,
    cwd: check.cwd,
    flakyAt,
    flaky: flakyAt !== undefined && inputs.startedAt - flakyAt < FLAKY_FOR_MS,
  };
}
