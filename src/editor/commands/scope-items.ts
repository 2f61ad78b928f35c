import { listFlows, readFlow } from '../../flows/definitions/find-flows';
import type { FlowScope } from '../../flows/scopes/scope';
import type { Project } from '../../project/project';
import type { Choice } from '../display/ask';

/** Each loop and flow that can run, and under a flow its steps. */
export function scopeItems(project: Project): (Choice & { scope: FlowScope })[] {
  return listFlows(project)
    .filter(({ problems }) => problems.length === 0)
    .flatMap(({ name: flow, kind }) => {
      const { steps } = readFlow(project, flow);
      return [
        { icon: 'sync', label: flow, description: kind, scope: { flow } },
        ...(steps.length > 1 ? steps : []).map(({ id: step }) => ({
          icon: 'debug-step-over',
          label: `${flow}: ${step}`,
          description: 'step',
          scope: { flow, step },
        })),
      ];
    });
}
