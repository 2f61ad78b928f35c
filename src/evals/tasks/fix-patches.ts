// A fix as two patches: its tests, and the rest.
import { isUtf8 } from 'node:buffer';
import { AGENTS } from '../../agents/agents';
import { isTestCode } from '../../guards/keep-tests/test-paths';
import { git, gitBytes, splitNames } from '../../project/git';
import { pathMatcher } from '../../project/globs';
import type { Project } from '../../project/project';
import { HIDDEN_FILE, SOLUTION_FILE } from './task';

const TEST_DATA = /(?:^|\/)(?:__snapshots__|__fixtures__|__mocks__|testdata)\//;

/** Plumbing, which no setting of the user's gives colours or other prefixes. */
const DIFF = ['--literal-pathspecs', 'diff-tree', '-r', '--no-renames', '--ignore-submodules'];

/** Whether a file is the project's work, and neither its harness nor its miss log. */
export async function workMatcher(project: Project, log: string): Promise<(file: string) => boolean> {
  const sources = (await Promise.all(AGENTS.map((agent) => agent.sources(project.root)))).flat();
  const globs = ['.misslog', ...sources.flatMap((source) => source.project ?? [])];
  const isHarness = pathMatcher(globs.map((glob) => `**/${glob}`));
  return (file) => file !== log && !isHarness(file);
}

export async function changedBetween(project: Project, from: string, to: string): Promise<string[]> {
  return splitNames(await git(project, [...DIFF, '--name-only', '-z', from, to, '--']));
}

/**
 * By file name. Each takes the files from the base to the fix, so it applies whatever lay between.
 * One is undefined where it is not UTF-8, as a plan holds only text.
 */
export async function patchesOf(
  project: Project,
  base: string,
  fix: string,
  files: readonly string[],
): Promise<Map<string, string | undefined>> {
  const patches = new Map<string, string | undefined>();
  for (const name of [HIDDEN_FILE, SOLUTION_FILE]) {
    const own = files.filter((file) => (isTestCode(file) || TEST_DATA.test(file)) === (name === HIDDEN_FILE));
    const bytes = own.length > 0 && (await gitBytes(project, [...DIFF, '--binary', base, fix, '--', ...own]));
    if (bytes && bytes.length > 0) patches.set(name, isUtf8(bytes) ? bytes.toString() : undefined);
  }
  return patches;
}
