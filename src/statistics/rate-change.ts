// Evidence that a rate differs between two runs of blocks, where events come in clusters.
// Given their total, the counts are Dirichlet-multinomial, which leaves the rate itself out of the question.
import { logGamma } from './log-gamma';
import { type Block, sumOf, totalOf } from './rates';

/** From events that nearly all fall in a few blocks, to independent ones. */
const STEADINESS = [0.1, 0.3, 1, 3, 10, 100];
/** How many times the usual block's weight one block may have. */
const HEAVIEST = 1.5;

export interface Hypotheses {
  /** The later rate over the earlier one, by the hypothesis that is tested. */
  readonly ratio: number;
  /** The ratios that are set against it, with equal weight. */
  readonly alternatives: readonly number[];
}

/**
 * An e-value: the likelihood averaged over the alternatives, over the best that the hypothesis reaches at any degree of
 * clustering. It may be read after every block, and 20 rejects at the 5% level.
 */
export function evidenceAgainst(
  { ratio, alternatives }: Hypotheses,
  earlier: readonly Block[],
  later: readonly Block[],
): number {
  const usual = Math.min(usualExposure(earlier), usualExposure(later));
  if (usual === 0) return 1;
  const [first, second] = [inUnitsOf(usual, earlier), inUnitsOf(usual, later)];
  const [one, two] = [totalOf(first), totalOf(second)];
  const likelihoods = STEADINESS.map((steadiness) => {
    const fixed = logWays(first, steadiness);
    return (each: number) =>
      fixed +
      logWays(second, steadiness * each) -
      logRising(steadiness * (one.exposure + each * two.exposure), one.count + two.count);
  });
  const best = Math.max(...likelihoods.map((at) => at(ratio)));
  const sum = sumOf(likelihoods, (at) => sumOf(alternatives, (each) => Math.exp(at(each) - best)));
  return Math.min(sum / (STEADINESS.length * alternatives.length), Number.MAX_VALUE);
}

/** The upper median. */
export function usualExposure(blocks: readonly Block[]): number {
  const sizes = blocks.map(({ exposure }) => exposure).filter((size) => size > 0);
  return sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
}

/** A block that is five times as large is still one draw of whatever makes a block good or bad, and not five. */
function inUnitsOf(usual: number, blocks: readonly Block[]): Block[] {
  return blocks
    .filter(({ exposure }) => exposure > 0)
    .map(({ count, exposure }) => {
      const kept = Math.min(1, (HEAVIEST * usual) / exposure);
      return { count: count * kept, exposure: (exposure * kept) / usual };
    });
}

function logWays(blocks: readonly Block[], weight: number): number {
  return sumOf(blocks, ({ count, exposure }) => logRising(weight * exposure, count));
}

function logRising(from: number, steps: number): number {
  return steps === 0 ? 0 : logGamma(from + steps) - logGamma(from);
}
