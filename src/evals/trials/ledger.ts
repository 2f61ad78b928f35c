import type { Usage } from '../../agents/formats/transcript';
import { counted } from '../../project/wording';
import { billed, costIn, whyUncounted } from '../../runners/spending';
import type { Job, Work } from '../../runners/worker';
import { describeCost } from '../../sessions/cost';
import { totalUsage } from '../../sessions/digest';
import type { Run, RunRecord } from '../runs/run';
import { writeRun } from '../runs/store';
import { Budget } from './budget';
import type { EvalPlan } from './plan';

/** Ends a run early and leaves it to be resumed. The trials that are under way finish first. */
export class Stop extends Error {}

/** Every job of a run goes through here, so that what it costs is stored and stays within the cap. */
export class Ledger {
  private record: RunRecord;
  private readonly budget?: Budget;
  private isUncounted = false;

  constructor(
    private readonly plan: EvalPlan,
    run: Run,
  ) {
    this.record = run;
    this.budget = plan.cap && new Budget(plan.cap, plan.lanes, run);
  }

  get spent(): Usage {
    return this.record.spent;
  }

  save(change: Partial<RunRecord>): Promise<void> {
    this.record = { ...this.record, ...change };
    return writeRun(this.plan.project, this.plan.run.id, this.record);
  }

  async work(job: Job, isTrial: boolean): Promise<Work> {
    const { worker, cap, run } = this.plan;
    if (run.agentCommand !== undefined) return worker.work(job);
    const share = await this.budget?.take();
    let work: Work | undefined;
    try {
      if (cap && (share === undefined || this.isUncounted)) throw this.atCap();
      job.signal?.throwIfAborted();
      // Counted first, in case this process is killed.
      await this.save({ unreported: (this.record.unreported ?? 0) + 1 });
      work = await worker.work({ ...job, maxDollars: cap?.unit === 'billed' ? share : undefined });
      await this.save({
        spent: totalUsage([this.spent, work.usage]),
        unreported: (this.record.unreported ?? 1) - Number(!isCutOff(work)),
      });
      if (work.ending === 'over-budget') throw this.atCap();
      return work;
    } finally {
      const cost = cap && work && costIn(cap, work.usage);
      this.isUncounted ||= work?.ending === 'done' && cost === undefined;
      if (share !== undefined)
        this.budget?.settle(
          share,
          cost ?? (work && isCutOff(work) ? undefined : 0),
          isTrial && work?.ending !== 'error',
        );
    }
  }

  private atCap(): Stop {
    const { worker, cap } = this.plan;
    if (this.isUncounted) return new Stop(whyUncounted(worker.name, cap));
    const { spent, unreported } = this.record;
    const untold = unreported ? ` and ${counted(unreported, 'attempt')} of unknown cost` : '';
    return new Stop(
      `The cost cap leaves too little for another trial, after ${describeCost(spent) ?? 'nothing'}${untold}. Raise --max-cost to go on.`,
    );
  }
}

function isCutOff({ ending, usage }: Work): boolean {
  return (ending === 'cancelled' || ending === 'timed-out') && billed(usage) === undefined;
}
