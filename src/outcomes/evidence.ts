// The test behind a verdict. It counts the sessions that had the miss, week by week.
import { groupBy } from '../project/group-by';
import { evidenceOfFall, usualExposure } from '../statistics/rate-change';
import { type Block, sumOf } from '../statistics/rates';
import { type Sides, weeksOf } from './periods';
import type { Sample } from './samples';

const CONVINCING = 20;
/** What half a year without the miss would not show is not worth waiting for. */
const LONGEST_WAIT = 26;

/** Shorter sessions lower the rate per session, and longer ones the rate per call. A real change shows in both. */
const SIZES = [() => 1, ({ calls }: Sample) => calls];

export const hadMiss = ({ exchanges }: Sample): number => Number(exchanges.length > 0);

export class Evidence {
  private readonly views: { before: Block[]; after: Block[] }[];

  /** Like is compared with like: a session weighs as much as its model's rate, and a model must be on both sides. */
  constructor({ before, after }: Sides) {
    const byModel = (samples: readonly Sample[]) => groupBy(samples, ({ model }) => model);
    const [then, now] = [byModel(before), byModel(after)];
    const shared = [...then].filter(([model]) => after.length === 0 || now.has(model));
    this.views = SIZES.map((sizeOf) => {
      const rates = new Map(
        shared.map(([model, own]) => {
          const all = own.concat(now.get(model) ?? []);
          return [model, sumOf(all, hadMiss) / Math.max(sumOf(all, sizeOf), 1)];
        }),
      );
      const blockOf = (sample: Sample) => {
        const exposure = sizeOf(sample) * (rates.get(sample.model) ?? 0);
        return { count: exposure > 0 ? hadMiss(sample) : 0, exposure };
      };
      return { before: weeksOf(before, blockOf), after: weeksOf(after, blockOf) };
    });
  }

  get hasFallen(): boolean {
    return this.showsFall(0);
  }

  /** How many more weeks without the miss would show a fall. Undefined where none would. */
  get weeksNeeded(): number | undefined {
    if (!this.showsFall(LONGEST_WAIT)) return undefined;
    let [tooFew, enough] = [0, LONGEST_WAIT];
    while (enough - tooFew > 1) {
      const weeks = (tooFew + enough) >> 1;
      if (this.showsFall(weeks)) enough = weeks;
      else tooFew = weeks;
    }
    return enough;
  }

  private showsFall(cleanWeeks: number): boolean {
    return this.views.every(({ before, after }) => {
      const clean = Array<Block>(cleanWeeks).fill({ count: 0, exposure: usualExposure(before) });
      return evidenceOfFall(before, after.concat(clean)) >= CONVINCING;
    });
  }
}
