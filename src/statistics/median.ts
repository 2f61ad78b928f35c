/** Of an even number of values, the mean of the middle two. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const [low = NaN, high = NaN] = [sorted[(values.length - 1) >> 1], sorted[values.length >> 1]];
  return (low + high) / 2;
}
