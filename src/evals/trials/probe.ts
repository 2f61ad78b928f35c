import type { Failure } from '../../runners/program';
import { hasOurHooks } from '../arms/our-hooks';
import { AFTER } from '../runs/run';
import { Stop } from './ledger';
import { hooksIn } from './observe';
import { type Bench, jobIn } from './run-trial';
import { trialCopy } from './trial-copy';

const PROMPT = 'Run the command "echo ready" once, and then reply with the word OK. Read nothing and change nothing.';
const TIMEOUT_MS = 5 * 60_000;

/** One short job in a trial's surroundings, which shows that the agent is signed in there and runs our hooks. */
export async function probe(bench: Bench, task: string): Promise<{ failure?: Failure }> {
  const { plan, ledger, signal } = bench;
  const { worker, setup } = plan;
  const arm = [...setup.arms.keys()].findLast((name) => hasOurHooks(setup.arms.get(name), worker.id)) ?? AFTER;
  const copy = await trialCopy(plan, { task, arm }, { signal });
  try {
    const job = { ...jobIn(bench, copy, PROMPT), timeoutMs: TIMEOUT_MS };
    const [{ ending, error }] = await ledger.work(job, false, (work) => Promise.resolve(work));
    signal.throwIfAborted();
    if (error) return { failure: error };
    if (ending === 'timed-out') throw new Stop(`${worker.name} did not answer the probe within five minutes.`);
    if ((await hooksIn(plan, arm, copy)) !== 'silent') return {};
    throw new Stop(
      `${worker.name} ran none of Misslog's hooks in the probe, so guards and checks would do nothing. "misslog doctor" may say why, and --no-probe goes on anyway.`,
    );
  } finally {
    await copy.dispose();
  }
}
