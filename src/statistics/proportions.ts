import { logGamma } from './log-gamma';
import { type Interval, Z_95 } from './rates';

export interface Tally {
  readonly passed: number;
  readonly trials: number;
}

/** Wilson's 95% score interval, which stays honest at 0 of n and n of n. */
export function wilsonInterval({ passed, trials }: Tally): Interval {
  if (trials === 0) return [0, 1];
  const square = Z_95 ** 2;
  const reach = Z_95 * Math.sqrt((passed * (trials - passed)) / trials + square / 4);
  const bound = (offset: number) => (passed + square / 2 + offset) / (trials + square);
  return [passed === 0 ? 0 : bound(-reach), passed === trials ? 1 : bound(reach)];
}

/** pass@k: the chance that at least one of k new trials passes. Unbiased, for k up to the number of trials. */
export function passAtK({ passed, trials }: Tally, k: number): number {
  return 1 - passAllK({ passed: trials - passed, trials }, k);
}

/** pass^k: the chance that all of k new trials pass. The pass rate to the power of k would overstate it. */
export function passAllK({ passed, trials }: Tally, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (passed - drawn) / (trials - drawn);
  return chance;
}

export function logChoose(n: number, k: number): number {
  return logGamma(n + 1) - logGamma(k + 1) - logGamma(n - k + 1);
}
