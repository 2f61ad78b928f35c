import { existsSync } from 'node:fs';
import path from 'node:path';
import { writeFile } from 'atomically';
import { recordEvents } from '../history/history';
import { describeFinding, type Finding } from '../project/finding';
import { withLock } from '../project/lock';
import { type Project, requireTrust } from '../project/project';
import { takesFiles } from './file-list';
import { logFile, readResult, writeResult } from './results';
import { type CheckRun, runCheck } from './run-check';
import type { Check } from './schema';

export interface Occasion {
  readonly files: readonly string[];
  readonly signal: AbortSignal;
  readonly tree?: string;
  readonly by?: { readonly agent?: string; readonly session?: string };
}

/**
 * Runs a check, never beside another run of it in any process, and keeps the result, the log and the hit.
 * Gives nothing where it was cancelled.
 */
export async function recordCheck(
  project: Project,
  id: string,
  check: Check,
  occasion: Occasion,
): Promise<CheckRun | undefined> {
  requireTrust(project);
  const work = async () => {
    const run = await runCheck(project, id, check, occasion.files, occasion.signal);
    if (occasion.signal.aborted) return undefined;
    await keep(project, id, check, run, occasion);
    return run;
  };
  try {
    return await withLock(project, `check-${id}`, work, occasion.signal);
  } catch (error) {
    if (occasion.signal.aborted) return undefined;
    throw error;
  }
}

/** Lines move as a file is edited, and a runner's timings and counts differ from run to run. */
export function identityOf({ path: file, code, message }: Finding): string {
  return [file, code, file === null ? message.replace(/[\d.]+ ?m?s\b/g, '') : message].join('\n');
}

async function keep(project: Project, id: string, check: Check, run: CheckRun, { files, tree, by }: Occasion) {
  const previous = readResult(project, id);
  const earlier = previous?.run === check.run ? previous.findings : [];
  // A run on some files says nothing about the others.
  const covered = new Set(files);
  const isUncovered = (file: string | null) =>
    file !== null && !covered.has(file) && !covered.has(check.cwd ?? '.') && existsSync(path.join(project.root, file));
  const fresh = new Set(run.findings.map((finding) => finding.path));
  const kept = earlier.filter((finding) => takesFiles(check) && isUncovered(finding.path) && !fresh.has(finding.path));
  const status = run.status === 'passed' && kept.length > 0 ? 'failed' : run.status;
  await writeFile(logFile(project, id), run.log, { fsync: false });
  await writeResult(project, id, {
    status,
    reason: run.reason,
    findings: [...run.findings, ...kept],
    run: check.run,
    tree,
  });

  // Finding the same failure on every save is one catch.
  const known = new Set(earlier.map(identityOf));
  const caught = run.findings.find((finding) => !known.has(identityOf(finding)));
  if (caught) recordEvents(project, [{ type: 'caught', item: id, detail: describeFinding(caught), ...by }]);
}
