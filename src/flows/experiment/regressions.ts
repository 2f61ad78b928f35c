// A check that failed before the change may go on failing, but in no new way.
import { type CheckRun, findingsOf } from '../../checks/run-check';
import { type Finding, identityOf } from '../../project/finding';
import { groupBy } from '../../project/group-by';
import { parseJsonc } from '../../project/jsonc';
import type { FileEdit } from '../../project/plan';
import { parseSource } from '../../syntax/parse';
import type { LoopCheck } from '../definitions/loop-schema';
import { runLoopCheck } from '../loops/check-round';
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
    runs.push([each.name, await runLoopCheck(copy.project, { ...each, run: copy.redirect(each.run) }, signal, env)]);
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

/** No compiler reads these files, and a metric that counts text gains from a broken one. */
export async function breaksSyntax({ path: file, before, after }: FileEdit): Promise<boolean> {
  const isBroken = async (text: string | null) => {
    const plain = text?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') ?? '';
    if (file.endsWith('.json')) return parseJsonc(plain).syntaxError !== undefined;
    const cursor = (await parseSource(file, plain))?.cursor();
    while (cursor?.next()) if (cursor.type.isError) return true;
    return false;
  };
  return /\.(?:[cm]?js|py|json)$/.test(file) && (await isBroken(after)) && !(await isBroken(before));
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
