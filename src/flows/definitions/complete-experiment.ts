import { readConfig } from '../../config/read-config';
import type { Project } from '../../project/project';
import { allChecks } from './built-in-loops';
import type { StepOf } from './flow';
import { loopCheckSchema } from './loop-schema';

type Experiment = StepOf<'experiment'>;

/**
 * The config's checks always hold, and the project's other commands where the experiment names no check.
 * `cwd` is harness-kit's folder, where that is not the root.
 */
export function completeExperiment(project: Project, step: Experiment, cwd: string): Experiment {
  const { checks: own, metric } = step;
  const configured = readConfig(project).checks;
  const more = allChecks(project)
    .map((check) => loopCheckSchema.parse(check))
    .filter(({ name }) => own.length === 0 || configured.has(name))
    .filter(({ run }) => run !== metric.run && own.every((check) => check.run !== run));
  return { ...step, checks: [...own, ...more], metric: cwd ? { cwd, ...metric } : metric };
}
