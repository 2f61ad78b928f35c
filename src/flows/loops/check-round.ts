import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { filesFor } from '../../checks/check-now';
import { matchingFiles, takesFiles } from '../../checks/file-list';
import { type CheckRun, findingsOf, runCheck } from '../../checks/run-check';
import type { Check } from '../../checks/schema';
import { someOfEach } from '../../gate/stop-reply';
import { sourcesOf } from '../../guards/rulings';
import { type Finding, identityOf } from '../../project/finding';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';
import { bothEnds } from '../../runners/work-record';
import type { LoopCheck, LoopStep } from '../definitions/loop-schema';
import type { StepContext } from '../engine/context';
import type { Round } from '../runs/run';
import { testCountsIn, vanishedTests } from './test-counts';

const KEPT_FINDINGS = 40;
const SHOWN_OUTPUT = 6000;

/** Times, dates and ids, which differ between two runs of one failure. */
const UNSTEADY =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)[\da-f]{16,}\b|\d{4}-\d\d-\d\d\S*|\d\d?:\d\d:\d\d[\d.,]*|\d[\d.]{0,30} ?(?:[mµun]?s|(?:milli)?sec(?:ond)?s?)\b|\d{9,}|\b(?:pid|seed|port|elapsed|took|time|duration\w*)\W{1,3}[\d.]+/gi;

/** Runs the step's checks in the working tree, and has the guards judge all that the run has changed. */
export async function checkRound(context: StepContext<LoopStep>, number: number): Promise<Round> {
  const { project, step, visit, signal, tree } = context;
  const runs: [string, CheckRun][] = [];
  for (const check of step.checks) {
    const changed = check.onlyChanged && takesFiles(check) ? await changedFor(context, check) : undefined;
    if (changed?.length === 0) continue;
    context.progress(`Round ${number}: running ${check.name}.`);
    runs.push([check.name, await runLoopCheck(project, check, signal, undefined, changed)]);
    signal.throwIfAborted();
  }
  // After the checks, which can change files too, and so that the next call finds all work copied.
  const rulings = await tree.judge({
    checks: step.checks,
    mayDropFeatures: step.kind === 'workflow' || context.mayDropFeatures === true,
  });
  const failed = runs.filter(([, { status }]) => status !== 'passed');
  if (failed.length > 0) {
    mkdirSync(path.dirname(logFile(context, number)), { recursive: true });
    writeFileSync(logFile(context, number), failed.map(([, { log }]) => log).join('\0'));
  }
  const first = step.kind === 'convergence' && rulings.length === 0 ? visit.rounds[0] : undefined;
  const vanished = runs.flatMap(([name, { status, log }]) =>
    status === 'passed' ? vanishedTests(first, name, log) : [],
  );
  return roundOf(number, runs, [...rulings, ...vanished]);
}

async function changedFor({ tree }: StepContext<LoopStep>, check: LoopCheck): Promise<string[]> {
  const files = (await tree.changes()).flatMap(({ kind, path: file }) => (kind === 'delete' ? [] : file));
  return matchingFiles(asCheck(check), files);
}

function asCheck(check: LoopCheck): Check {
  return { ...check, on: [], timeout: check.timeoutMs / 1000 };
}

/** Without `changed`, `{files}` stands for everything, so that no round passes by looking at less. */
export async function runLoopCheck(
  project: Project,
  loopCheck: LoopCheck,
  signal: AbortSignal,
  env?: NodeJS.ProcessEnv,
  changed: readonly string[] = [],
): Promise<CheckRun> {
  const check = asCheck(loopCheck);
  return runCheck(project, loopCheck.name, check, await filesFor(project, check, changed), signal, env);
}

export function roundOf(
  number: number,
  runs: readonly (readonly [string, CheckRun])[],
  rulings: readonly Finding[],
): Round {
  const findings = [...rulings, ...runs.flatMap(([name, run]) => findingsOf(name, run))];
  const identities = findings.map((finding) => identityOf(finding).replace(UNSTEADY, ''));
  // Only the first lines of unknown output make a finding, so progress further down shows in its length alone.
  const lengths = runs.map(([, run]) =>
    run.findings.some(({ path: file }) => file === null) ? run.log.split('\n').length : 0,
  );
  return {
    number,
    at: new Date().toISOString(),
    checks: runs.map(([name, { status, reason, seconds, log }]) => ({
      name,
      status,
      reason,
      seconds,
      tests: testCountsIn(log),
    })),
    findings: someOfEach(findings, KEPT_FINDINGS),
    failures: findings.length,
    blockedBy: sourcesOf(rulings),
    signature: sha256(JSON.stringify([identities.sort(), lengths])),
  };
}

/** Both ends of what each failing check printed. */
export function outputOf(context: StepContext, { number }: Round): string {
  const logs = readText(logFile(context, number))?.split('\0').slice(0, 10) ?? [];
  return logs.map((log) => bothEnds(log, SHOWN_OUTPUT)).join('\n');
}

function logFile({ folder, run }: StepContext, round: number): string {
  return path.join(folder, 'checks', `${run.visits.length}-${round}.log`);
}
