import { outcomeOf, type Verdict } from '../graders/grade';
import type { Run, RunRecord, Slot, Trial } from './run';

/** Every trial of a run, in the order of their starts. The arms take turns, also at going first. */
export function slotsOf({ tasks, arms, trialsEach }: Pick<RunRecord, 'tasks' | 'arms' | 'trialsEach'>): Slot[] {
  return Array.from({ length: trialsEach }, (_, round) =>
    tasks.flatMap(({ name: task }, position) => {
      const first = (round + position) % arms.length;
      return [...arms.slice(first), ...arms.slice(0, first)].map(({ name: arm }) => ({ task, arm, number: round + 1 }));
    }),
  ).flat();
}

export function slotKey({ task, arm, number }: Slot): string {
  return JSON.stringify([task, arm, number]);
}

export function slotsLeft(run: Pick<Run, 'tasks' | 'arms' | 'trialsEach' | 'trials'>): Slot[] {
  const done = new Set(run.trials.filter(({ ending }) => ending !== 'error').map(slotKey));
  return slotsOf(run).filter((slot) => !done.has(slotKey(slot)));
}

/** Not stored, since a person's answer changes it. */
export function outcomeOfTrial({ ending, grades }: Pick<Trial, 'ending' | 'grades'>): Verdict {
  return ending === 'done' ? outcomeOf(grades) : ending === 'error' ? 'error' : 'fail';
}

/** The arms that have Misslog's hooks, and in none of whose trials one ran. */
export function silentArms({ arms, trials }: Pick<Run, 'arms' | 'trials'>): string[] {
  const has = (name: string, seen: Trial['hooks']) => trials.some(({ arm, hooks }) => arm === name && hooks === seen);
  return arms.map(({ name }) => name).filter((name) => has(name, 'silent') && !has(name, 'fired'));
}
