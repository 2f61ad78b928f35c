import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Finding } from '../project/finding';
import { type Project, requireTrust } from '../project/project';
import { type Command, runShell } from '../project/run-shell';
import { asSentence } from '../project/wording';
import { commandLines } from './file-list';
import { whyNoVerdict } from './output/did-not-run';
import type { Failure } from './output/place-failure';
import type { Check } from './schema';
import { commandEnv } from './user-path';

const DEFAULT_FIX = 'Fix the cause. Do not weaken the check.';
/** Many files take many commands, each of which may print megabytes. */
const MAX_LOG_LENGTH = 4 * 2 ** 20;

export interface CheckRun {
  /** `unfinished` is neither a pass nor anyone's fault: it did not start, timed out or ran no test. */
  readonly status: 'passed' | 'failed' | 'unfinished';
  /** Why it is unfinished, worded to follow the check's name. */
  readonly reason?: string;
  readonly timedOut?: boolean;
  readonly findings: Finding[];
  readonly seconds: number;
  readonly log: string;
}

/** Gives what is started in place of a command line, such as a sandbox around it. */
export type Wrap = (command: string, cwd: string) => Command;

export async function runCheck(
  project: Project,
  id: string,
  check: Check,
  files: readonly string[],
  cancel?: AbortSignal,
  env = commandEnv(project),
  wrap: Wrap = (command) => command,
): Promise<CheckRun> {
  requireTrust(project);
  const started = performance.now();
  const cwd = path.resolve(project.root, check.cwd ?? '');
  const timeout = AbortSignal.timeout(Math.round(check.timeout * 1000));
  const signal = AbortSignal.any(cancel ? [cancel, timeout] : [timeout]);
  const failures: Failure[] = [];
  let [log, reason] = ['', existsSync(cwd) ? undefined : `did not start: there is no folder ${check.cwd}`];

  for (const command of commandLines(project.root, check, files)) {
    if (reason) break;
    const newReports = check.report
      ? await (await import('./output/report-files')).watchReports(check.report, cwd)
      : undefined;
    const { exitCode, output } = await runShell(wrap(command, cwd), { cwd, env, signal });
    log = `${log}$ ${command}\n${output.trimEnd()}\n`.slice(-MAX_LOG_LENGTH);
    if (timeout.aborted) reason = `timed out after ${check.timeout} s`;
    else if (exitCode === undefined) reason = 'was stopped before it finished';
    else reason = whyNoVerdict(exitCode, output);
    if (timeout.aborted || !exitCode) continue;

    const { readFailures } = await import('./output/read-output');
    const reading = await readFailures(project, { command, cwd, output, reports: await newReports?.() });
    // A suite that failed to load ran no test either, and Mocha exits with its number of failures, which may be 127.
    if (reading.isRecognised) reason = undefined;
    if (!reason) failures.push(...reading.failures);
  }

  const status = failures.length > 0 ? 'failed' : reason ? 'unfinished' : 'passed';
  const seconds = Math.round(performance.now() - started) / 1000;
  const fixes = new Map<string | undefined, string>(Object.entries(check.fixes ?? {}));
  const findings = failures.map((failure) => ({
    source: id,
    ...failure,
    fix: fixes.get(failure.code) ?? check.fix ?? DEFAULT_FIX,
  }));
  log += `\n[${status}] ${id}${reason ? ` ${reason}` : ''} (${seconds.toFixed(1)} s)\n`;
  return { status, reason, timedOut: timeout.aborted, findings, seconds, log };
}

/** For people, who also have to hear of a check that gave no verdict. An agent is not blamed for that. */
export function findingsOf(id: string, { reason, findings }: Pick<CheckRun, 'reason' | 'findings'>): Finding[] {
  if (!reason) return findings;
  const fix = 'Mend the command or its timeout in the config, or install what it needs.';
  return [...findings, { source: id, path: null, line: null, message: asSentence(`The check "${id}" ${reason}`), fix }];
}
