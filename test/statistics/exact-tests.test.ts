import assert from 'node:assert/strict';
import { holm, type Pair, signTest, stratifiedTest } from '../../src/statistics/exact-tests';
import { passAllK, passAtK, wilsonInterval } from '../../src/statistics/proportions';
import { sumOf } from '../../src/statistics/rates';

const pair = (a: number, ofA: number, b: number, ofB: number): Pair => [
  { passed: a, trials: ofA },
  { passed: b, trials: ofB },
];
const rounded = (value: number, digits = 4) => Number(value.toPrecision(digits));

describe('proportions', () => {
  it("gives the score intervals of Newcombe's four examples (1998)", () => {
    const intervals = [...pair(81, 263, 15, 148), ...pair(0, 20, 1, 29)].map((tally) =>
      wilsonInterval(tally)
        .map((bound) => bound.toFixed(4))
        .join(' '),
    );
    assert.deepEqual(intervals, ['0.2553 0.3662', '0.0624 0.1605', '0.0000 0.1611', '0.0061 0.1718']);
    assert.deepEqual(wilsonInterval({ passed: 0, trials: 0 }), [0, 1]);
    assert.equal(wilsonInterval({ passed: 7, trials: 7 })[1], 1);
  });

  it('estimates pass@k and pass^k without bias: at 75%, three in a row is 42%', () => {
    const expected = (estimate: typeof passAtK) =>
      sumOf(
        [...[1, 5, 10, 10, 5, 1].entries()],
        ([passed, ways]) => ways * 0.75 ** passed * 0.25 ** (5 - passed) * estimate({ passed, trials: 5 }, 3),
      );
    assert.equal(rounded(expected(passAllK), 9), 0.421875);
    assert.equal(rounded(expected(passAtK), 9), 0.984375);
    assert.equal(passAllK({ passed: 2, trials: 6 }, 6), 0);
    assert.equal(passAtK({ passed: 2, trials: 6 }, 6), 1);
  });
});

describe('exact tests', () => {
  it("is Fisher's two-sided test for one stratum", () => {
    assert.equal(rounded(stratifiedTest([pair(2, 6, 6, 6)]).twoSided, 2), 0.061);
    // The lady tasting tea, and the twins' convictions, whose margins are unequal.
    assert.equal(rounded(stratifiedTest([pair(3, 4, 1, 4)]).twoSided), 0.4857);
    const twins = stratifiedTest([pair(10, 13, 2, 17)]);
    assert.deepEqual([rounded(twins.twoSided), rounded(twins.lower), twins.direction], [0.0005367, 0.0004652, -1]);
  });

  it("agrees with R's exact mantelhaen.test on the rabbits and on Berkeley's admissions", () => {
    const rabbits = [pair(0, 6, 0, 5), pair(3, 6, 0, 6), pair(6, 6, 2, 6), pair(5, 6, 6, 6), pair(2, 2, 5, 5)];
    const { twoSided, lower } = stratifiedTest(rabbits);
    assert.deepEqual([rounded(twoSided), rounded(lower)], [0.03994, 0.01997]);
    const berkeley = stratifiedTest([
      pair(512, 825, 89, 108),
      pair(353, 560, 17, 25),
      pair(120, 325, 202, 593),
      pair(138, 417, 131, 375),
      pair(53, 191, 94, 393),
      pair(22, 373, 24, 341),
    ]);
    // Pooled, the second group passes less often.
    assert.deepEqual([rounded(berkeley.twoSided), berkeley.direction], [0.2278, 1]);
  });

  it('finds nothing where nothing varies, or one side has no trial', () => {
    for (const strata of [[], [pair(0, 0, 3, 3)], [pair(4, 4, 4, 4), pair(0, 4, 0, 4)]])
      assert.deepEqual(stratifiedTest(strata), { twoSided: 1, lower: 1, direction: 0 });
  });

  it('needs six units that agree before the sign test is below 0.05', () => {
    const found = [signTest(0, 0), signTest(5, 0), signTest(6, 0), signTest(2, 8)];
    assert.deepEqual(
      found.map(({ twoSided }) => rounded(twoSided)),
      [1, 0.0625, 0.03125, 0.1094],
    );
  });

  it("adjusts by Holm's steps, never below a smaller p-value and never above 1", () => {
    assert.deepEqual(
      holm([0.01, 0.04, 0.03, 0.005]).map((p) => rounded(p)),
      [0.03, 0.06, 0.06, 0.02],
    );
    assert.deepEqual(holm([0.6, 0.7]), [1, 1]);
  });
});
