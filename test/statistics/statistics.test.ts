import assert from 'node:assert/strict';
import { logGamma } from '../../src/statistics/log-gamma';
import { evidenceOfFall } from '../../src/statistics/rate-change';
import { type Block, dispersionOf, rateInterval } from '../../src/statistics/rates';

const blocks = (counts: number[], exposure = 10): Block[] => counts.map((count) => ({ count, exposure }));

function assertClose(actual: number, expected: number): void {
  assert.ok(Math.abs(actual - expected) <= 1e-10 * Math.max(1, Math.abs(expected)), `${actual} is not ${expected}`);
}

describe('logGamma', () => {
  it('gives the factorials, and the root of pi at one half', () => {
    for (let [n, factorial] = [1, 1]; n <= 170; factorial *= n++) assertClose(logGamma(n), Math.log(factorial));
    assertClose(logGamma(0.5), Math.log(Math.PI) / 2);
  });

  it("keeps to Euler's reflection formula, down to tiny values", () => {
    for (const x of [1e-9, 0.001, 0.3])
      assertClose(logGamma(x) + logGamma(1 - x), Math.log(Math.PI / Math.sin(Math.PI * x)));
  });
});

describe('rateInterval', () => {
  // R's DescTools::PoissonCI(15, 400, method = "score"), as quoted in statsmodels' test_rates_poisson.py.
  it('gives the published score interval', () => {
    const [low, high] = rateInterval({ count: 15, exposure: 400 });
    assertClose(low, 0.0227264749053794);
    assertClose(high, 0.0618771721463559);
  });

  it('leaves room above a count of none', () => {
    const [low, high] = rateInterval({ count: 0, exposure: 10 });
    assert.equal(low, 0);
    assert.equal(high.toFixed(4), '0.3841');
  });

  it('takes events that come in threes for a third as many', () => {
    const [low, high] = rateInterval({ count: 45, exposure: 1200 }, 3);
    assertClose(low, 0.0227264749053794);
    assertClose(high, 0.0618771721463559);
  });
});

describe('dispersionOf', () => {
  // The two examples in the manual of scipy.stats.chisquare, whose statistics are 2 and 3.5.
  it('is the published chi-squared over its degrees of freedom', () => {
    const equal = blocks([16, 18, 16, 14, 12, 12], 16);
    assertClose(dispersionOf(equal), 2 / 5);
    assertClose(dispersionOf(equal.with(5, { count: 12, exposure: 8 })), 3.5 / 5);
  });

  it('is 1 where there is nothing to tell it from', () => {
    assert.deepEqual([[], blocks([4]), blocks([0, 0])].map(dispersionOf), [1, 1, 1]);
  });
});

describe('evidenceOfFall', () => {
  it("agrees with the same ratio of SciPy 1.17's dirichlet_multinomial.pmf", () => {
    assertClose(evidenceOfFall(blocks([5, 4, 6]), blocks([0, 1, 0])), 15.76521618974747);
    assertClose(evidenceOfFall(blocks([15, 0, 0]), blocks([0, 1, 0])), 0.16877827225867323);
  });

  it('averages at most 1 over all the ways that independent events can fall', () => {
    const [events, places] = [6, 4];
    let sum = 0;
    for (let way = 0; way < places ** events; way++) {
      const digits = way.toString(places).padStart(events, '0');
      const counts = Array.from({ length: places }, (_, place) => digits.split(String(place)).length - 1);
      sum += evidenceOfFall(blocks(counts.slice(0, 2)), blocks(counts.slice(2)));
    }
    const mean = sum / places ** events;
    assert.ok(mean > 0.3 && mean <= 1, String(mean));
  });

  it('takes one huge quiet block for little more than one', () => {
    const earlier = blocks([5, 4, 6]);
    const huge = evidenceOfFall(earlier, blocks([0], 1000));
    assert.ok(huge < evidenceOfFall(earlier, blocks([0, 0])));
  });

  it('is 1 without events or without a side, and finite with very many', () => {
    assert.equal(evidenceOfFall(blocks([0, 0]), blocks([0])), 1);
    assert.equal(evidenceOfFall([], blocks([3])), 1);
    const [many, none] = [blocks(Array<number>(500).fill(1000)), blocks(Array<number>(500).fill(0))];
    assert.equal(evidenceOfFall(many, none), Number.MAX_VALUE);
  });
});
