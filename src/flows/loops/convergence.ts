import type { StepOf } from '../definitions/flow';
import { callAgent } from '../engine/call-agent';
import type { StepContext, StepEnd } from '../engine/context';
import { checkRound } from './check-round';
import { endingAfter, hasWorked } from './loop-ending';
import { withPersonsWork } from './persons-work';
import { recordCatches } from './record-catches';
import { describeRound, failureParts, roundPrompt } from './round-prompt';

/** Checks, and hands the failures to the agent, until all is green. The last round only checks. */
export async function converge(context: StepContext<StepOf<'convergence'>>): Promise<StepEnd> {
  const { rounds } = context.visit;
  // The tree may have changed since a round that was cut short, so that one is checked again.
  if (!hasWorked(context, rounds.length)) rounds.pop();
  for (;;) {
    const round = await withPersonsWork(context, () => checkRound(context, rounds.length + 1));
    await recordCatches(context, round);
    rounds.push(round);
    context.progress(`Round ${round.number}: ${describeRound(round)}`);
    const ending = endingAfter(context, round);
    if (ending) return ending;
    const prompt = await roundPrompt(context, round.number, failureParts(context, round));
    await callAgent(context, { round: round.number, prompt });
  }
}
