// Code can also keep a test from running, by exiting early or hiding it from the runner. The runner's totals show that.
import type { Finding } from '../../project/finding';
import { counted } from '../../project/wording';
import type { Round } from '../runs/run';

type Counts = NonNullable<Round['checks'][number]['tests']>;

const PASSED = /^[#ℹ] pass (\d+)$|\b(\d+) (?:passing|passed)\b/gm;
const FAILED = /^[#ℹ] fail (\d+)$|\b(\d+) (?:failing|failed)\b/gm;
/** These count as failures, and as nothing once they are mended. */
const NO_TEST = /" hook\b|SUBFAIL|subtests? (?:passed|failed)|uncaught|unhandled|done\(\) called multiple/i;
/** Node's runner counts a file in which no test ran as one test. */
const WHOLE_FILE = /(?<=^(?:(?:not )?ok \d+ -|[✔✖]) ).+\.[cm]?[jt]s(?= \(|$)/gm;

/** Undefined where the output has no totals that can be trusted. */
export function testCountsIn(output: string): Counts | undefined {
  const sum = (pattern: RegExp) =>
    [...output.matchAll(pattern)].reduce((total, [, tap, other]) => total + Number(tap ?? other), 0);
  const files = new Set(output.match(WHOLE_FILE)).size;
  const counts = { passed: sum(PASSED), failed: sum(FAILED), ...(files > 0 && { files }) };
  const isOfTests =
    /^[#ℹ] pass \d|\d passing\b|^[^\w\n]*(?:Tests\b|test result:).*\d (?:passed|failed)|(?:passed|failed).{0,200} in \d[\d.]*s\b/m;
  return isOfTests.test(output) && !(counts.failed > 0 && NO_TEST.test(output)) ? counts : undefined;
}

/** For a check that has turned green although no more of its tests pass than when some failed. */
export function vanishedTests(first: Round | undefined, name: string, output: string): Finding[] {
  const before = first?.checks.find((check) => check.name === name)?.tests;
  const { passed = 0, files = 0 } = testCountsIn(output) ?? {};
  if (!before?.failed || passed - Math.max(0, files - (before.files ?? 0)) > before.passed) return [];
  const message = `${counted(before.failed, 'test')} of "${name}" failed at first, and now no more pass than did then: the failing ones did not run.`;
  return [
    { source: 'keep-tests', path: null, line: null, message, fix: 'Let every test run again, and fix the code.' },
  ];
}
