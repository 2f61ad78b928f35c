// The built-in experiment.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { CONFIG_PATH, type Project } from '../../project/project';
import { folderAt } from '../../setup/detect-checks';
import { execOf, packageManagerOf } from '../../setup/toolchains';
import { COUNTS_FINDINGS, type LoopCheck } from './loop-schema';
import { projectChecks } from './project-checks';

const LINTS = /lint|biome|ruff|flake8|clippy|\bvet\b/i;
const SOURCES =
  'js jsx mjs cjs ts tsx mts cts vue svelte astro css scss py pyi go rs java kt rb php cs swift c cc cpp h sh';

type Linter = Pick<LoopCheck, 'run' | 'cwd' | 'files'>;

export function lintDebt(project: Project): object {
  const checks = projectChecks(project, 'build') as LoopCheck[];
  const linter: Linter | undefined =
    checks.find(({ name }) => LINTS.test(name)) ?? checks.find(({ run }) => LINTS.test(run)) ?? configured(project);
  if (!linter)
    throw new MisslogError(`lint-debt found no linter. Add a check called "lint" to "checks" in ${CONFIG_PATH}.`);
  const { run, cwd, files } = linter;
  const within = (pattern: string) => path.posix.join(cwd ?? '', pattern);
  return {
    maxIterations: 8,
    noImprovementStop: 3,
    metric: { name: 'lint findings', run, cwd, files, extract: COUNTS_FINDINGS, direction: 'minimize' },
    target: [...SOURCES.split(' ').map((ending) => within(`*.${ending}`)), ':!*.config.*', ':!*rc.js', ':!*rc.cjs'],
    fixPrompt:
      'Choose one rule or one file from the findings, and fix the code so that they go. ' +
      'The code must behave as it did. Do not switch a rule off, in a comment or in a config.',
  };
}

/** A linter that has a config, and that no check or script runs. */
function configured(project: Project): Linter | undefined {
  const folder = folderAt(project.root);
  const exec = execOf(packageManagerOf(folder) ?? 'npm');
  if (folder.has('biome.json', 'biome.jsonc')) return { run: `${exec} biome lint --max-diagnostics=none .` };
  const hasEslint = folder.list('').some((name) => /^(?:eslint\.config\.|\.eslintrc)/.test(name));
  return hasEslint ? { run: `${exec} eslint .` } : undefined;
}
