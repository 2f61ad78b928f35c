import { oneLine } from '../../project/wording';

export const RAN_NO_TEST = 'ran no test';

const NOT_INSTALLED =
  /^npm (?:error|ERR!) (?:Missing script|could not determine executable|npx canceled).*|^.*ERR_PNPM_NO_SCRIPT.*|^error Command ".*" not found.*|^\S*python[\d.]*: No module named .*|^.* is not recognized as an internal or external command.*/m;

/** Each runner's way to say that it found no test, or skipped them all. */
const NO_TESTS = [
  /^[#ℹ] (?:tests 0|pass 0\n[#ℹ] fail 0)$/m,
  /^ *0 passing\b/m,
  /^=* ?(?:no tests ran\b|(?:\d+ (?:skipped|deselected|warnings?),? )+in \d)/m,
  /^(?:Error: )?No tests? (?:files )?found/m,
  /^ *Tests:? +\d+ skipped(?:, \d+ total| \(\d+\))$/m,
  /^(?:Ran 0 tests\b|running 0 tests$|\[INFO\] No tests to run)/m,
  /^(?:\?|ok) +\t.*\[no (?:test files|tests to run)\]/m,
];

const SOME_TESTS =
  /^(?:[#ℹ] (?:pass|fail|cancelled) [1-9]| *[1-9]\d* (?:passing|failing)\b|Ran [1-9]|running [1-9]|FAIL\s|ok\s(?!.*(?:\[no tests to run\]|# SKIP)))|\b[1-9]\d* (?:passed|failed|errors?)\b|Tests run: [1-9]/m;

/** Why a command that ended by itself has given no verdict on the code, if so. */
export function whyNoVerdict(exitCode: number, output: string): string | undefined {
  if (exitCode === 126 || exitCode === 127) {
    return `did not start: ${oneLine(/^.*(?:not found|denied|No such file).*/im.exec(output)?.[0] ?? `exit ${exitCode}`, 200)}`;
  }
  const missing = exitCode === 0 ? undefined : NOT_INSTALLED.exec(output)?.[0];
  if (missing) return `did not start: ${oneLine(missing, 200)}`;
  return NO_TESTS.some((pattern) => pattern.test(output)) && !SOME_TESTS.test(output) ? RAN_NO_TEST : undefined;
}
