import type { Project } from '../../project/project';
import { sumOf } from '../../statistics/rates';

/** ESLint's, and then those of Biome and Ruff. They count warnings, and findings that were not printed. */
const TOTALS = /^[^\w\n]*(\d+) problems? \(\d+ errors?, |^Found (\d+) (?:error|warning|info)s?\.$/gm;
const CRASH = /^ +at .*:\d+:\d+\)?$|^Traceback |^panic: /m;

/** The regex's first group. `^` and `$` are tried on the whole text, and then on each line. */
export function numberIn(output: string, extract: string): number | undefined {
  const found = (new RegExp(extract).exec(output) ?? new RegExp(extract, 'm').exec(output))?.[1]?.trim() ?? '';
  const value = Number(/^-?\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(found) ? found.replaceAll(',', '') : found);
  return found && Number.isFinite(value) ? value : undefined;
}

/** How many findings a linter reports. Undefined where it failed without any. */
export async function findingCount(
  project: Project,
  run: { command: string; cwd: string; output: string },
  exitCode: number,
): Promise<number | undefined> {
  const totals = [...run.output.matchAll(TOTALS)];
  if (totals.length > 0) return sumOf(totals, ([, problems, found]) => Number(problems ?? found));
  if (CRASH.test(run.output)) return undefined;
  const { failures } = await (await import('../../checks/output/read-output')).readFailures(project, run);
  const { length } = failures.filter(({ path }) => path !== null);
  return length > 0 || exitCode === 0 ? length : undefined;
}
