import { applyPlan } from '../changes/journal';
import type { Plan } from '../project/plan';
import type { Invocation, Outcome } from './command';
import { changedFileLines, filesJson } from './terminal';

/** Shows a generated workflow, and writes it once the person agrees. */
export async function workflowOutcome({ project, terminal }: Invocation, plan: Plan): Promise<Outcome> {
  if (plan.edits.length > 0) {
    terminal.say(plan.edits.flatMap((edit) => terminal.diffLines(edit)));
    await terminal.requireConsent(`${plan.title}?`);
    await applyPlan(project, plan);
  }
  const { notes = [] } = plan;
  return {
    json: { files: filesJson(plan), notes },
    lines: plan.edits.length > 0 ? [...changedFileLines(plan), ...notes] : ['The workflow is up to date.'],
  };
}
