// The verdict of an item about which there is nothing to decide. It claims no more than was seen.
import { agentNames } from '../agents/agents';
import { describeHits, type TrackedItem } from '../harness/track-record';
import { listed } from '../project/wording';
import type { Evidence } from '../proposals/proposal';
import { type Judgement, KEEP, type VerdictWord } from './verdict';

export function atRest(item: TrackedItem): Judgement {
  const { kind, hits, agents, silentAgents } = item;
  const says = (verdict: VerdictWord, reason: string) => ({ verdict, reason, evidence: hitsOf(item), action: KEEP });
  if (agents.length === 0 && kind !== 'check' && kind !== 'guard') return says('off', 'No agent loads it.');
  if (hits) return says('in-use', `It is in use: ${describeHits(item)}.`);
  if (hits === null && silentAgents.length === agents.length)
    return says('not-recorded', `Its use is not recorded by ${listed(agentNames(silentAgents))}.`);
  return says('too-early', 'No session here shows it in use yet.');
}

function hitsOf({ history }: TrackedItem): Evidence[] {
  return history.map(({ at, text, agent, session }) => ({
    at,
    text,
    link: agent && session ? { agent, session } : undefined,
  }));
}
