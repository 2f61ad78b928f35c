import { flowScopeWithId, idOfScope, stepsIn } from '../flows/scopes/scope';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import type { Proposal } from './proposal';
import type { OptionId } from './revisions';

/** A written rule can go to any flow or step, though only the likely ones are among its options. */
export function takesAnyScope({ options }: Proposal): boolean {
  return options.some(({ id }) => id === 'team');
}

/** `flow` or `step` alone will do where only one is on offer. */
export function optionCalled(project: Project, proposal: Proposal, given: string): OptionId {
  const ids = proposal.options.map(({ id }) => id);
  const [option, another] = ids.filter((id) => id === given || id.startsWith(`${given}:`));
  if (option && !another) return option;
  const scope = takesAnyScope(proposal) && flowScopeWithId(given);
  if (scope) return idOfScope({ ...scope, flow: stepsIn(project, scope).flow.name });
  throw new MisslogError(
    ids.length > 0 ? `--choose must be ${listed(ids, 'or')}, but it is "${given}".` : 'This proposal has no options.',
  );
}
