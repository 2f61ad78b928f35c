// Whom an instruction is for, and where the instructions for a flow and for a step are kept.
import type { Level } from '../../agents/formats/rules';
import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { listed } from '../../project/wording';
import { readFlow } from '../definitions/find-flows';
import type { Flow, FlowStep } from '../definitions/flow';

export const SCOPES_PATH = '.misslog/scopes';
export const EXAMPLE_ENDING = '.example.md';

/** Without a step, it is every step of the flow. */
export interface FlowScope {
  readonly flow: string;
  readonly step?: string;
}

export type Scope = Level | FlowScope;
export type ScopeId = Level | `flow:${string}` | `step:${string}`;

export function idOfScope(scope: Scope): ScopeId {
  if (typeof scope === 'string') return scope;
  return scope.step === undefined ? `flow:${scope.flow}` : `step:${scope.flow}/${scope.step}`;
}

/** A flow is named after its file, so its name holds no slash. */
export function flowScopeWithId(id: string): FlowScope | undefined {
  const [, flow, step] = /^flow:([^/]+)$/.exec(id) ?? /^step:([^/]+)\/(.+)$/.exec(id) ?? [];
  return flow === undefined ? undefined : { flow, step };
}

export function describeScope(scope: Scope): string {
  if (typeof scope === 'string') return scope === 'team' ? 'the team' : 'you';
  return scope.step === undefined ? `every step of "${scope.flow}"` : `the step "${scope.step}" of "${scope.flow}"`;
}

export function scopeFile({ flow, step }: FlowScope): string {
  return `${[SCOPES_PATH, ...[flow, step ?? []].flat().map(safeName)].join('/')}.md`;
}

export function exampleFile(scope: Required<FlowScope>): string {
  return scopeFile(scope).replace(/\.md$/, EXAMPLE_ENDING);
}

/** The flow, and its steps in that scope. It throws where either is not there. */
export function stepsIn(project: Project, scope: FlowScope): { flow: Flow; steps: FlowStep[] } {
  const flow = readFlow(project, scope.flow);
  const steps = flow.steps.filter(({ id }) => (scope.step ?? id) === id);
  if (steps.length > 0) return { flow, steps };
  throw new MisslogError(
    `"${flow.name}" has no step "${scope.step}". It has ${listed(flow.steps.map(({ id }) => id))}.`,
  );
}

/** Words of any script stay readable. A dot or a slash could name another scope's file. */
function safeName(name: string): string {
  return name.replace(/[^\p{L}\p{M}\p{N}_-]/gu, (char) => `%${char.charCodeAt(0).toString(16)}`);
}
