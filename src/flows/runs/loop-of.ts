import type { FlowStep } from '../definitions/flow';
import type { LoopStep } from '../definitions/loop-schema';
import type { RunRecord, Visit } from './run';

/** A loop is its own, and a step of a flow may have one. */
export function loopIn(step: FlowStep): LoopStep | undefined {
  return step.kind === 'stage' ? step.loop : step;
}

/** The loop that a visit's rounds belong to. */
export function loopOf({ flow }: RunRecord, visit: Visit): LoopStep | undefined {
  const step = flow.steps.find(({ id }) => id === visit.step);
  return step && loopIn(step);
}
