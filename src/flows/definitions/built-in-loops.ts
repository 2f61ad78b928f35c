import { MisslogError } from '../../project/errors';
import { CONFIG_PATH, type Project } from '../../project/project';
import { lintDebt } from './lint-debt';
import { projectChecks, type Purpose } from './project-checks';

/** Each gives the JSON that a loop's file would hold. `json` throws where the project lacks what the loop needs. */
export interface BuiltInLoop {
  readonly kind: string;
  readonly description: string;
  json(project: Project): object;
}

export const BUILT_IN_LOOPS: Record<string, BuiltInLoop> = {
  'build-fix': {
    kind: 'convergence',
    description: 'Fix lint, type and build errors until there are none.',
    json: (project) => ({
      maxIterations: 4,
      checks: required(project, 'build', 'build-fix'),
      fixPrompt: 'Start with the first error, as later ones often follow from it. Fix its cause in the code.',
    }),
  },
  'test-fix': {
    kind: 'convergence',
    description: 'Fix the code until the tests pass.',
    json: (project) => ({
      maxIterations: 5,
      checks: required(project, 'test', 'test-fix'),
      fixPrompt:
        'Read each failing test and the code that it covers, and fix the code. ' +
        'If the test itself is wrong, leave it and say why.',
    }),
  },
  'lint-debt': {
    kind: 'experiment',
    description: "Lower the number of the linter's findings.",
    json: lintDebt,
  },
  'review-fix': {
    kind: 'workflow',
    description: 'Review the work in progress, and fix what the review finds.',
    json: (project) => ({
      maxIterations: 3,
      checks: allChecks(project),
      fixPrompt:
        'Review the uncommitted changes, or the commits of this branch if there are none. ' +
        'Fix the faults that you find, the worst first. Leave matters of taste alone.',
      rubric: [
        'The changed code has no fault that gives a wrong result, loses data or opens a security hole.',
        'The changed code handles bad input and failures.',
        'Changed behaviour has a test.',
        "The changes follow the project's written standards.",
      ],
    }),
  },
  'feature-cycle': {
    kind: 'workflow',
    description: 'Build the feature that the task describes, with its tests.',
    json: (project) => ({
      maxIterations: 3,
      checks: checksOfChange(project),
      fixPrompt: 'Read the code around the task first. Make the smallest change that does all of it, and test it.',
      rubric: [
        'All that the task asks for is done, with no stub left.',
        'The new behaviour has tests that would fail without it.',
        'The change reuses what the project has, and holds nothing unrelated.',
        'Documents that describe the changed behaviour are up to date.',
      ],
    }),
  },
  'ci-green': {
    kind: 'workflow',
    description: "Fix what makes this branch's CI fail.",
    json: (project) => ({
      maxIterations: 5,
      checks: allChecks(project),
      fixPrompt:
        "Read the CI definition, and the failing jobs' logs if you can reach them. " +
        'Run the same commands here, and fix the cause of each failure. Do not push.',
      rubric: [
        'Nothing in the code or in the CI definition would still make a job fail.',
        'The cause of each failure that the task names is fixed.',
        'No job, step or test was removed, skipped or allowed to fail.',
      ],
    }),
  },
};

export function allChecks(project: Project): object[] {
  return [...projectChecks(project, 'build'), ...projectChecks(project, 'test')];
}

/** For work that is to hold nothing unrelated. */
export function checksOfChange(project: Project): object[] {
  return allChecks(project).map((check) => ({ ...check, onlyChanged: true }));
}

function required(project: Project, purpose: Purpose, loop: string): object[] {
  const checks = projectChecks(project, purpose);
  if (checks.length > 0) return checks;
  throw new MisslogError(
    `${loop} found no ${purpose} command. Add one to "checks" in ${CONFIG_PATH}, or set "commands.${purpose}" in harness.config.json.`,
  );
}
