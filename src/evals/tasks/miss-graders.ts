import { takesFiles } from '../../checks/file-list';
import type { CheckDraft } from '../../checks/schema';
import type { Config } from '../../config/read-config';
import { TEST_TOOLS } from '../../guards/keep-tests/config/test-commands';
import type { Miss } from '../../misses/entries';
import { isInside } from '../../project/paths';
import type { Project } from '../../project/project';
import { detectChecks } from '../../setup/detect-checks';
import { DEFAULT_TIMEOUT } from './read-fields';

/** A grader as task.md lists it. */
export type GraderEntry = Readonly<Record<string, string | number | undefined>>;

/** Those of the miss's mechanisms that a machine can judge. Steering is what a run measures, and grades nothing. */
export function mechanismGraders({ checks, guards }: Config, { mechanisms }: Miss): GraderEntry[] {
  return mechanisms.flatMap(({ item }) => {
    const check = checks.get(item);
    return [...(check ? [runEntry(check)] : []), ...(guards.has(item) ? [{ guard: item }] : [])];
  });
}

/** Those that run a whole suite: one that takes only the changed files would miss the hidden tests. */
export function testGraders(project: Project, config: Config, files: readonly string[]): GraderEntry[] {
  const isSuite = (id: string, check: CheckDraft) =>
    !takesFiles(check) && (/(?:^|-)tests?$/.test(id) || TEST_TOOLS.kindOf(check.run) !== undefined);
  const configured = [...config.checks].filter(([id, check]) => isSuite(id, check)).map(([, check]) => check);
  const suites =
    configured.length > 0
      ? configured
      : detectChecks(project).flatMap(({ id, check }) => (isSuite(id, check) ? [check] : []));
  const near = suites.filter(({ cwd }) => files.some((file) => isInside(cwd ?? '.', file)));
  return (near.length > 0 ? near : suites).map(runEntry);
}

function runEntry({ run, cwd, timeout = 0 }: CheckDraft): GraderEntry {
  return { run, cwd, timeout: timeout > DEFAULT_TIMEOUT ? timeout : undefined };
}
