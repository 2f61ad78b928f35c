import path from 'node:path';
import { commandEnv } from '../checks/user-path';
import { messageOf } from '../project/errors';
import { isFolder } from '../project/file-kind';
import { identityOf } from '../project/finding';
import { pathMatcher } from '../project/globs';
import { type Project, requireTrust } from '../project/project';
import type { Reading } from './history-file';
import { type DriftFinding, type Measure, NotMeasured } from './measure';

export interface Taken extends Reading {
  readonly findings: readonly DriftFinding[];
  /** What a tool said when it failed. */
  readonly output?: string;
}

/** Whatever goes wrong is "not measured". Only cancelling throws. */
export async function takeMeasure(project: Project, measure: Measure, cancel: AbortSignal): Promise<Taken> {
  requireTrust(project);
  const { id, better, settings } = measure;
  const timeout = settings.timeout === undefined ? undefined : AbortSignal.timeout(Math.round(settings.timeout * 1000));
  const signal = AbortSignal.any(timeout ? [cancel, timeout] : [cancel]);
  const cwd = path.resolve(project.root, settings.cwd ?? '');
  const isIgnored = settings.ignore?.length ? pathMatcher(settings.ignore) : () => false;
  try {
    if (!isFolder(cwd)) throw new NotMeasured(`there is no folder ${settings.cwd}`);
    const measured = await measure.take({ project, cwd, signal, env: { ...commandEnv(project), ...measure.env } });
    cancel.throwIfAborted();
    const findings = measured.findings
      .filter((finding) => finding.path === null || !isIgnored(finding.path))
      .map((finding) => ({ ...finding, source: id }))
      .sort((a, b) => (a.path ?? '').localeCompare(b.path ?? '', 'en') || (a.line ?? 0) - (b.line ?? 0));
    return { id, better, value: measured.value ?? findings.length, findings };
  } catch (error) {
    cancel.throwIfAborted();
    const failed = { id, better, value: null, findings: [] };
    if (timeout?.aborted) return { ...failed, reason: `timed out after ${settings.timeout} s` };
    if (error instanceof NotMeasured) return { ...failed, reason: error.message, output: error.output };
    return { ...failed, reason: 'it failed', output: messageOf(error) };
  }
}

export function keyOf(finding: DriftFinding): string {
  return identityOf({ ...finding, message: finding.key ?? finding.message });
}
