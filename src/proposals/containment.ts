// Containing is a person's decision. Each way has its cost.
import { agentNames } from '../agents/agents';
import { listed } from '../project/wording';
import { type DenyRules, denyRulesFor } from '../rules/deny-rules';
import type { Draft, GuardPart } from './draft';
import type { Option } from './proposal';
import type { Revision } from './revisions';
import type { Situation } from './situation';

export interface Containment {
  readonly draft: Draft;
  /** Where set, these are written in place of the guard. */
  readonly deny?: DenyRules;
  readonly options: readonly Option[];
}

export async function contain(situation: Situation, draft: Draft, revision: Revision): Promise<Containment> {
  const [part, second] = draft.guards ?? [];
  if (draft.route !== 'contain' || !part || second) return { draft, options: [] };
  const deny = await denyRulesFor(situation, part.guard);
  const isolation = isolationOf(part);
  const offered = [
    {
      id: 'guard',
      label: 'A guard',
      cost: 'It serves every agent and counts its catches, but sees a script’s doings only when the agent stops.',
    },
    ...(deny
      ? [{ id: 'deny', label: `The deny rules of ${listed(agentNames(deny.agents))}`, cost: costOf(deny) } as const]
      : []),
    ...(isolation ? [{ id: 'isolate', label: 'Isolate it', cost: isolation } as const] : []),
  ] as const;
  const chosen = offered.find(({ id }) => id === revision.containment)?.id ?? 'guard';
  const options = offered.length > 1 ? offered.map((option) => ({ ...option, chosen: option.id === chosen })) : [];
  if (chosen === 'deny') return { draft, deny, options };
  if (chosen === 'guard') return { draft, options };
  const guards = [{ ...part, title: `${part.title}, with a warning`, guard: { ...part.guard, mode: 'warn' } } as const];
  const reason = `It is harmful when it happens, so it is put out of reach. ${isolation}`;
  const text = part.guard.fix?.replace(/ \([^()]*\)$/, '');
  return { draft: { ...draft, reason, guards, rule: text ? { text } : undefined }, options };
}

function costOf({ unreached }: DenyRules): string {
  const gap = unreached.length > 0 ? `, ${listed(agentNames(unreached))} is not stopped` : '';
  return `They need no hook, but catches are not counted${gap}, and the agent is not told what to do instead.`;
}

function isolationOf({ guard }: GuardPart): string | undefined {
  if (guard.kind !== 'paths' && guard.kind !== 'command') return undefined;
  const how =
    guard.kind === 'paths'
      ? 'make the files read-only, or keep them out of the agent’s checkout'
      : // A pattern that is anchored names a command, and any other the address of something shared.
        (guard.program ?? guard.match?.startsWith('^'))
        ? 'give the agent a checkout and credentials with which this can do no harm'
        : 'give each task its own copy, and withhold the address of the real one';
  return `Nothing gets round that, but the work is yours: ${how}. Misslog writes a rule, and warns of each attempt.`;
}
