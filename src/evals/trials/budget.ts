import type { Usage } from '../../agents/formats/transcript';
import { type Cap, costIn } from '../../runners/spending';
import type { Run } from '../runs/run';

/** Undefined where the agent has not said its part. */
export function costWith(cap: Cap, usage: Usage, judgeUsage: Usage = {}): number | undefined {
  const own = costIn(cap, usage);
  return own === undefined ? undefined : own + (costIn(cap, judgeUsage) ?? 0);
}

/**
 * Shares a cap out among the lanes. A trial starts only where one as dear as the dearest so far would fit, so until
 * one has ended, they run one at a time.
 */
export class Budget {
  private spent: number;
  private dearest: number | undefined;
  private readonly shares: number[] = [];
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly cap: Cap,
    private readonly lanes: number,
    { spent, unreported = 0, trials }: Pick<Run, 'spent' | 'unreported' | 'trials'>,
  ) {
    const costs = trials.flatMap(({ usage, judgeUsage, ending }) =>
      ending === 'error' ? [] : (costWith(cap, usage, judgeUsage) ?? []),
    );
    this.dearest = costs.length > 0 ? costs.reduce((a, b) => Math.max(a, b)) : undefined;
    this.spent = (costIn(cap, spent) ?? 0) + unreported * (this.dearest ?? 0);
  }

  /** What the next job may spend. Undefined once the cap is reached. */
  async take(): Promise<number | undefined> {
    for (;;) {
      const { dearest, shares } = this;
      const left = shares.reduce((rest, share) => rest - share, this.cap.amount - this.spent);
      if (left > 0 && (dearest === undefined ? shares.length === 0 : left >= dearest)) {
        const share = dearest === undefined ? left : Math.max(dearest, left / (this.lanes - shares.length));
        shares.push(share);
        return share;
      }
      if (shares.length === 0) return undefined;
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
  }

  /** A job that did not say its cost counts as the dearest, or else as its share. Only a trial says what the next may cost. */
  settle(share: number, cost: number | undefined, isWholeTrial: boolean): void {
    this.shares.splice(this.shares.indexOf(share), 1);
    this.spent += cost ?? this.dearest ?? share;
    if (isWholeTrial && cost !== undefined) this.dearest = Math.max(this.dearest ?? 0, cost);
    for (const wake of this.waiting.splice(0)) wake();
  }
}
