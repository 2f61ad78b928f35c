import type { Usage } from '../../agents/formats/transcript';
import { counted } from '../../project/wording';
import type { Runner } from '../../runners/runner';
import { billed, whyUncounted } from '../../runners/spending';
import type { Job, Work } from '../../runners/worker';
import { describeCost } from '../../sessions/cost';
import { totalUsage } from '../../sessions/digest';
import type { Run, RunRecord } from '../runs/run';
import { writeRun } from '../runs/store';
import { Budget, costWith } from './budget';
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

  /** The job keeps its share of the cap until `assess` is done, so that this covers the model graders too. */
  async work<Result>(
    job: Job,
    isTrial: boolean,
    assess: (work: Work, judge?: Runner) => Promise<Result>,
  ): Promise<[Result, judgeUsage: Usage]> {
    const { cap } = this.plan;
    const share = await this.budget?.take();
    const answers: Usage[] = [];
    let work: Work | undefined;
    try {
      if (cap && (share === undefined || this.isUncounted)) throw this.atCap();
      work = await this.paidFor({ ...job, maxDollars: cap?.unit === 'billed' ? share : undefined });
      if (work.ending === 'over-budget') throw this.atCap();
      const judge = this.judge((usage) => answers.push(usage));
      return [await assess(work, judge), totalUsage(answers)];
    } finally {
      const cost = cap && work && costWith(cap, work.usage, totalUsage(answers));
      this.isUncounted ||= work?.ending === 'done' && cost === undefined;
      if (share !== undefined)
        this.budget?.settle(
          share,
          cost ?? (work && isCutOff(work) ? undefined : 0),
          isTrial && work?.ending !== 'error',
        );
      if (answers.length > 0) await this.save({ spent: totalUsage([this.spent, ...answers]) });
    }
  }

  private async paidFor(job: Job): Promise<Work> {
    const { worker, run } = this.plan;
    if (run.agentCommand !== undefined) return worker.work(job);
    job.signal?.throwIfAborted();
    // Counted first, in case this process is killed.
    await this.save({ unreported: (this.record.unreported ?? 0) + 1 });
    const work = await worker.work(job);
    await this.save({
      spent: totalUsage([this.spent, work.usage]),
      unreported: (this.record.unreported ?? 1) - Number(!isCutOff(work)),
    });
    return work;
  }

  /** Another agent's dollars or credits cannot be added to the worker's, so only its tokens count. */
  private judge(count: (usage: Usage) => void): Runner | undefined {
    const { judge, worker } = this.plan;
    const onUsage = (usage: Usage) =>
      count(judge?.id === worker.id ? usage : { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens });
    return judge && { ...judge, ask: (question) => judge.ask({ ...question, onUsage }) };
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
