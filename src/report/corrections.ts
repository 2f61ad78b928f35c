import { correctionsPerRun, type RunCorrections } from '../flows/scopes/outcomes';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';
import { counted } from '../project/wording';
import { sumOf } from '../statistics/rates';
import { figure } from './figures';

const [MOST_RUNS, FEWEST_TO_COMPARE] = [40, 6];

/** Of one flow, as flows differ in how many checkpoints they have. */
export interface Corrections {
  readonly flow: string;
  /** The latest in which a person decided something, oldest first. */
  readonly runs: readonly Omit<RunCorrections, 'flow'>[];
}

/** The flow that ran last comes first. */
export function correctionsByFlow(project: Project): Corrections[] {
  const byFlow = groupBy(correctionsPerRun(project).reverse(), ({ flow }) => flow);
  return [...byFlow].map(([flow, runs]) => ({ flow, runs: runs.slice(0, MOST_RUNS).reverse() }));
}

/** It says what happened, and claims no cause: tasks differ from run to run. */
export function describeCorrections({ flow, runs }: Corrections): string {
  const total = (some: Corrections['runs']) => sumOf(some, ({ corrections }) => corrections);
  if (runs.length < FEWEST_TO_COMPARE)
    return `"${flow}" took ${counted(total(runs), 'correction')} in ${counted(runs.length, 'run')}, which is too few runs for a trend.`;
  const half = runs.length >> 1;
  const [earlier, later] = [runs.slice(-2 * half, -half), runs.slice(-half)].map((some) => figure(total(some) / half));
  return `Corrections for each run of "${flow}" were ${later} in its last ${half} runs, and ${earlier} in the ${half} before.`;
}
