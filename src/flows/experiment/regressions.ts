// A check that failed before the change may go on failing, but in no new way.
import { filesFor } from '../../checks/check-now';
import { type CheckRun, findingsOf, runCheck } from '../../checks/run-check';
import { type Finding, identityOf } from '../../project/finding';
import { groupBy } from '../../project/group-by';
import type { LoopCheck } from '../definitions/loop-schema';
import { testCountsIn } from '../loops/test-counts';
import type { Workbench } from './workbench';

const SAYS_FAILURE = /fail|error|not ok|[✗✖×]/i;
/** A linter counts a file that it cannot parse as one problem, however many it had. */
const UNPARSED = /Parsing error|SyntaxError|invalid-syntax|\bE999\b|^\S+:\d+:\d+ parse\b/gm;

export type CheckRuns = readonly (readonly [name: string, run: CheckRun])[];

export async function runChecks(
  { copy, env }: Workbench,
  checks: readonly LoopCheck[],
  signal: AbortSignal,
): Promise<CheckRuns> {
  const runs: [string, CheckRun][] = [];
  for (const each of checks) {
    const check = { ...each, run: copy.redirect(each.run), on: [], timeout: each.timeoutMs / 1000 };
    const files = await filesFor(copy.project, check, []);
    runs.push([each.name, await runCheck(copy.project, each.name, check, files, signal, env)]);
    signal.throwIfAborted();
  }
  return runs;
}

/** Both are runs of the same checks. */
export function newFailures(before: CheckRuns, after: CheckRuns): Finding[] {
  return after.flatMap(([name, now], index) => {
    const old = before[index]?.[1] ?? now;
    const [passedBefore = 0, passed = 0] = [old, now].map(({ log }) => testCountsIn(log)?.passed);
    const message = `${passed} tests pass, where ${passedBefore} did.`;
    const fewer =
      passed < passedBefore ? [{ source: name, path: null, line: null, message, fix: 'Let them pass.' }] : [];
    const found = now.status === old.status ? beyond(old, now) : findingsOf(name, now);
    return found.length > 0 ? found : fewer;
  });
}

export function parsesLess(outputBefore: string, output: string): boolean {
  return (output.match(UNPARSED)?.length ?? 0) > (outputBefore.match(UNPARSED)?.length ?? 0);
}

function beyond(old: CheckRun, now: CheckRun): Finding[] {
  const shapeOf = (text: string) => text.replace(/[\d.]+|s\b/g, '').trim();
  const keyOf = (finding: Finding) => shapeOf(identityOf(finding));
  const known = groupBy(old.findings, keyOf);
  // Of unknown output, only the first lines make a finding.
  const [oldLines = [], lines = []] = [old, now].map(({ log }) => log.split('\n').map(shapeOf));
  const seen = new Set(oldLines);
  const isWorse = lines.length > oldLines.length || lines.some((line) => SAYS_FAILURE.test(line) && !seen.has(line));
  return now.findings.filter((finding) => (finding.path === null ? isWorse : !known.get(keyOf(finding))?.pop()));
}
