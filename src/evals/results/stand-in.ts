import type { Run } from '../runs/run';

const MADE_UP = /(?<![a-z])(?:scripted|mock|fake|dummy|stub)(?![a-z])/i;

/** Why no real model can be taken to have done a run's work, if that is so. */
export function standInOf({ agentCommand, model, trials }: Run): string | undefined {
  if (agentCommand !== undefined) return 'a command did the work, and Misslog cannot tell it from a script';
  const madeUp = [...new Set([model, ...trials.map((trial) => trial.model)])].find((name) => MADE_UP.test(name ?? ''));
  return madeUp && `its model, "${madeUp}", is by its name a scripted one`;
}
