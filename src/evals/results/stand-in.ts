import { agentById } from '../../agents/agents';
import { orNothing } from '../../project/or-nothing';
import type { Run } from '../runs/run';

const MADE_UP = /(?<![a-z])(?:scripted|mock|fake|dummy|stub)(?![a-z])/i;
const LOOPBACK = /^(?:127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(?:.+\.)?localhost)$/;

/** Why no real model can be taken to have done a run's work, if that is so. */
export function standInOf({ agentCommand, loopback, model, trials }: Run): string | undefined {
  if (agentCommand !== undefined) return 'a command did the work, and Misslog cannot tell it from a script';
  if (loopback) return 'its model was served from the same machine, and Misslog cannot tell it from a scripted one';
  const madeUp = [...new Set([model, ...trials.map((trial) => trial.model)])].find((name) => MADE_UP.test(name ?? ''));
  return madeUp && `its model, "${madeUp}", is by its name a scripted one`;
}

/** Whether an agent's settings lead it to a model on this machine. */
export async function asksLoopback(id: string): Promise<boolean> {
  const agent = agentById(id);
  if (!agent) return false;
  const { carrier } = await agent.headless();
  return LOOPBACK.test(orNothing(() => new URL(String(carrier.serverIn?.(agent.homeFolder()))).hostname) ?? '');
}
