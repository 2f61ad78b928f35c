// Evidence that a rate fell from one run of blocks to the next, where events come in clusters.
// Given their total, the counts are Dirichlet-multinomial, which leaves the rate itself out of the question.
import { logGamma } from './log-gamma';
import { type Block, sumOf, totalOf } from './rates';

/** From events that nearly all fall in a few blocks, to independent ones. */
const STEADINESS = [0.1, 0.3, 1, 3, 10, 100];
/** The later rate over the earlier one. */
const FALLS = [0.01, 0.1, 0.25, 0.5];
/** How many times the usual block's weight one block may have. */
const HEAVIEST = 1.5;
/** So many factors are quicker multiplied than taken from the gamma function, and cannot overflow. */
const FEW_STEPS = 20;

/**
 * An e-value against "no change": the likelihood averaged over falls and degrees of clustering, over the best that no
 * change reaches at any of those degrees. It may be read as the blocks come in, and 20 rejects at the 5% level.
 */
export function evidenceOfFall(earlier: readonly Block[], later: readonly Block[]): number {
  const usual = Math.min(usualExposure(earlier), usualExposure(later));
  if (usual === 0) return 1;
  const [first, second] = [inUnitsOf(usual, earlier), inUnitsOf(usual, later)];
  const [one, two] = [totalOf(first), totalOf(second)];
  const [eventful, laterEventful] = [first.filter(hasEvents), second.filter(hasEvents)];
  const likelihoods = STEADINESS.map((steadiness) => {
    const fixed = logWays(eventful, steadiness);
    return (ratio: number) =>
      fixed +
      logWays(laterEventful, steadiness * ratio) -
      logRising(steadiness * (one.exposure + ratio * two.exposure), one.count + two.count);
  });
  const best = Math.max(...likelihoods.map((at) => at(1)));
  const sum = sumOf(likelihoods, (at) => sumOf(FALLS, (ratio) => Math.exp(at(ratio) - best)));
  return Math.min(sum / (STEADINESS.length * FALLS.length), Number.MAX_VALUE);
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

/** A block without events can be filled in only one way. */
const hasEvents = ({ count }: Block) => count > 0;

function logWays(blocks: readonly Block[], weight: number): number {
  let sum = 0;
  for (const { count, exposure } of blocks) sum += logRising(weight * exposure, count);
  return sum;
}

function logRising(from: number, steps: number): number {
  if (steps > FEW_STEPS || !Number.isInteger(steps)) return logGamma(from + steps) - logGamma(from);
  let product = 1;
  for (let step = 0; step < steps; step++) product *= from + step;
  return Math.log(product);
}
