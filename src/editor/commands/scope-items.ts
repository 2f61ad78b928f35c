import type * as vscode from 'vscode';
import { listFlows, readFlow } from '../../flows/definitions/find-flows';
import type { FlowScope } from '../../flows/scopes/scope';
import type { Project } from '../../project/project';
import { forQuickPick } from '../display/plain-text';

/** Each loop and flow that can run, and under a flow its steps. */
export function scopeItems(project: Project): (vscode.QuickPickItem & { scope: FlowScope })[] {
  return listFlows(project)
    .filter(({ problems }) => problems.length === 0)
    .flatMap(({ name: flow, kind }) => {
      const { steps } = readFlow(project, flow);
      return [
        { label: `$(sync) ${forQuickPick(flow)}`, description: kind, scope: { flow } },
        ...(steps.length > 1 ? steps : []).map(({ id: step }) => ({
          label: `$(debug-step-over) ${forQuickPick(`${flow}: ${step}`)}`,
          description: 'step',
          scope: { flow, step },
        })),
      ];
    });
}
