import { narrowingOf } from '../proposals/narrowing/narrowing';
import type { Invocation, Outcome } from './command';
import type { Line } from './lines';
import { proveAloud, showProposal, situationOf } from './proposal-output';

/** For the guards that were just marked wrong. A check has no narrowing. */
export async function offerNarrowing(invocation: Invocation, items: readonly string[]): Promise<Outcome> {
  const situation = await situationOf(invocation);
  const [proposals, narrowings, lines]: [object[], object[], Line[]] = [[], [], []];
  for (const item of new Set(items)) {
    const narrowing = await narrowingOf(situation, item, invocation.signal);
    if (!narrowing) continue;
    const { proposal, ...found } = narrowing;
    const [proven] = await proveAloud(invocation, situation, proposal ? [proposal] : []);
    const shown = proven && (await showProposal(proven));
    narrowings.push({ item, ...found, proposal: proposal?.id ?? null });
    if (shown) proposals.push(shown.json);
    lines.push('', ...(shown?.lines ?? [found.reason]));
  }
  return { json: { narrowings, proposals }, lines };
}
