import type { Plan } from '../project/plan';
import { applyIfAgreed } from './apply-if-agreed';
import type { Invocation, Outcome } from './command';
import { filesJson } from './json';
import { changedFileLines } from './lines';

/** Shows a generated workflow, and writes it once the person agrees. */
export async function workflowOutcome({ project, terminal }: Invocation, plan: Plan): Promise<Outcome> {
  await applyIfAgreed({ project, terminal }, plan);
  const { notes = [] } = plan;
  return {
    json: { files: filesJson(plan), notes },
    lines: plan.edits.length > 0 ? [...changedFileLines(plan), ...notes] : ['The workflow is up to date.'],
  };
}
