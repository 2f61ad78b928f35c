import { counted, listed } from '../../project/wording';
import type { LoopStep } from '../definitions/loop-schema';
import { roundsAllowed, type StepContext, type StepEnd } from '../engine/context';
import type { Round } from '../runs/run';

/** Whether the loop ends with this round, which is the visit's latest. */
export function endingAfter(context: StepContext<LoopStep>, round: Round): StepEnd | undefined {
  const { step, run } = context;
  if (isGreen(round)) return { state: 'converged' };
  if (run.settings.checkOnly) return { state: 'exhausted', reason: 'A check fails, and no agent was called.' };
  if (!isLast(context, round)) return undefined;

  if (step.onExhausted) context.note(`The loop says: ${step.onExhausted}`);
  if (round.blockedBy.length > 0)
    return {
      state: 'blocked',
      reason: `The agent's changes break ${listed(round.blockedBy)}. They are still in the tree.`,
    };
  const unstarted = round.checks.find(({ reason }) => reason?.startsWith('did not start'));
  if (unstarted) return { state: 'blocked', reason: `The check "${unstarted.name}" did not start.` };
  if (isStuck(context, round)) return { state: 'stuck', reason: 'Two rounds in a row failed in the same way.' };
  return { state: 'exhausted', reason: `It still fails after ${counted(round.number, 'round')}.` };
}

export function isGreen({ failures, rubric = [] }: Round): boolean {
  return failures === 0 && rubric.every(({ pass }) => pass);
}

/** Whether no round would follow this one if it failed. */
export function isLast(context: StepContext<LoopStep>, round: Round): boolean {
  return isStuck(context, round) || round.number >= roundsAllowed(context, context.step.maxIterations);
}

function isStuck({ visit }: StepContext, { number, signature }: Round): boolean {
  return visit.rounds[number - 2]?.signature === signature;
}

/** Whether the agent finished its work of that round, as it may not have before a kill. */
export function hasWorked({ visit }: StepContext, round: number): boolean {
  const call = visit.calls.findLast((each) => each.round === round && each.role === 'work');
  return (
    call?.ending === 'done' || call?.ending === 'timed-out' || (call?.ending === 'error' && call.agent === 'command')
  );
}
