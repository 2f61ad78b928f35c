import { applyPlan } from '../changes/journal';
import type { Plan } from '../project/plan';
import { listed } from '../project/wording';
import type { Invocation } from './command';
import { editLines } from './lines';

type Asking = Pick<Invocation, 'project' | 'terminal'>;

/** Shows a plan as a diff, and applies it once the person agrees. An empty one asks nothing. */
export async function applyIfAgreed({ project, terminal }: Asking, plan: Plan, question = `${plan.title}?`) {
  if (plan.edits.length === 0) return;
  terminal.say(editLines(plan.edits));
  await terminal.requireConsent(question);
  await applyPlan(project, plan);
}

/** The same for a skill, whose copies for other agents need not be read again. */
export async function addSkillIfAgreed({ project, terminal }: Asking, plan: Plan) {
  terminal.say(editLines(plan.edits.slice(0, 1)));
  await terminal.requireConsent(`Write ${listed(plan.edits.map(({ path }) => path))}?`);
  await applyPlan(project, plan);
}
