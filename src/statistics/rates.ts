/** The events in one stretch of observation, and its size. */
export interface Block {
  readonly count: number;
  readonly exposure: number;
}

export type Interval = readonly [low: number, high: number];

export const Z_95 = 1.959963984540054;

export function sumOf<Value>(values: readonly Value[], amountOf: (value: Value) => number): number {
  let sum = 0;
  for (const value of values) sum += amountOf(value);
  return sum;
}

export function totalOf(blocks: readonly Block[]): Block {
  let [count, exposure] = [0, 0];
  for (const block of blocks) {
    count += block.count;
    exposure += block.exposure;
  }
  return { count, exposure };
}

/** The 95% score interval of a Poisson rate, widened for counts whose variance is `dispersion` times their mean. */
export function rateInterval({ count, exposure }: Block, dispersion = 1): Interval {
  const spread = Z_95 ** 2 * dispersion;
  const high = count + spread / 2 + Math.sqrt(spread * (count + spread / 4));
  return [count ** 2 / high / exposure, high / exposure];
}

/** Pearson's estimate: about 1 for independent events, and more where they come in clusters. */
export function dispersionOf(blocks: readonly Block[]): number {
  const total = totalOf(blocks);
  if (blocks.length < 2 || total.count === 0) return 1;
  const rate = total.count / total.exposure;
  return (
    sumOf(blocks, ({ count, exposure }) => (count - rate * exposure) ** 2 / (rate * exposure)) / (blocks.length - 1)
  );
}
