// The scopes that a written rule can be placed at, as a proposal's options.
import { listRuns } from '../../flows/runs/store';
import { markFor } from '../../flows/scopes/attribution';
import { placeInScope } from '../../flows/scopes/learned';
import { describeScope, type FlowScope, idOfScope, type Scope } from '../../flows/scopes/scope';
import { type Miss } from '../../misses/entries';
import { termsOf } from '../../misses/similar';
import { dayOf } from '../../project/dates';
import { rememberedFor } from '../../project/remembered';
import { amendmentName } from '../amendment';
import type { RulePart } from '../draft';
import type { Guide } from '../fit-rule';
import type { Option } from '../proposal';
import type { Situation } from '../situation';

const MOST_OFFERED = 4;

export const runsOf = rememberedFor(({ project }: Situation) => listRuns(project));

/** `others` are offered beside the team and the user. */
export function scopeOptions(chosen: Scope, others: readonly FlowScope[]): Option[] {
  const scopes = new Map(([...others, 'team', 'user', chosen] as const).map((scope) => [idOfScope(scope), scope]));
  return [...scopes].map(([id, scope]) => ({ id, ...wordsFor(scope), chosen: id === idOfScope(chosen) }));
}

/** Of the flows that ran on a day when it happened, or that it names: the steps that it names, or else all that ran. */
export function scopesNear(situation: Situation, { request, what, fix, seen }: Miss): FlowScope[] {
  const terms = termsOf(`${request} ${what} ${fix}`);
  const isNamed = (name: string) => [...termsOf(name)].every((term) => terms.has(term));
  const scopes = runsOf(situation)
    .filter(({ flow, startedAt }) => seen.includes(dayOf(new Date(startedAt))) || isNamed(flow.name))
    .flatMap(({ flow, visits }) => {
      const ran = flow.steps.length > 1 ? visits.map(({ step }) => step) : [];
      const steps = ran.some(isNamed) ? ran.filter(isNamed) : ran;
      return [{ flow: flow.name }, ...steps.map((step) => ({ flow: flow.name, step }))];
    });
  return [...new Map(scopes.map((scope) => [idOfScope(scope), scope])).values()].slice(0, MOST_OFFERED);
}

export async function fitIntoScope(
  situation: Situation,
  scope: FlowScope,
  rule: RulePart,
  cited: string,
): Promise<Guide> {
  const mark = await markFor(situation.project, amendmentName('learned', idOfScope(scope) + rule.text), []);
  const placement = await placeInScope(situation, scope, { ...rule, citation: `${cited} ${mark}`.trim() });
  const title = `Add a rule for ${describeScope(scope)}`;
  return { title, change: 'append', items: placement.files, notes: [], edits: () => placement.edits() };
}

function wordsFor(scope: Scope): Pick<Option, 'label' | 'cost'> {
  if (scope === 'team') return { label: 'For the team', cost: 'It is committed, and holds for everyone here.' };
  if (scope === 'user')
    return { label: 'For you, everywhere', cost: 'It goes into your own steering, for every repository.' };
  const where = scope.step === undefined ? 'that flow' : 'that step';
  return { label: `For ${describeScope(scope)}`, cost: `It is committed, and only ${where} is told.` };
}
