import assert from 'node:assert/strict';
import { readTimes, writeTimes } from '../../src/misses/times';

describe('the Times cell', () => {
  const CASES: [cell: string, count: number | undefined, onceMore: string][] = [
    ['2', 2, '3'],
    ['1 time', 1, '2 times'],
    ['5 of 8', 5, '6 of 8'],
    ['8 out of 8', 8, '9 out of 9'],
    ['3/10 runs', 3, '4/10 runs'],
    ['9 of 9', 9, '10 of 10'],
    ['9回中9回', 9, '10回中10回'],
    ['2/2', 2, '3/3'],
    ['1 time in 1', 1, '2 times in 2'],
    ['3 (rule 2)', 3, '4 (rule 2)'],
    ['3, as in 2', 3, '4, as in 2'],
    ['3 in step 2', 3, '4 in step 2'],
    ['zero', 0, '1'],
    ['0 time', 0, '1 time'],
    ['Twice', 2, '3'],
    ['**3+**', 3, '**4+**'],
    ['１回', 1, '2回'],
    ['8回中5回', 5, '8回中6回'],
    ['1,200', 1200, '1201'],
    ['62.5% (5 of 8)', 5, '62.5% (6 of 8)'],
    ['80%', undefined, '2 (80%)'],
    ['every time', undefined, '2 (every time)'],
    ['🔥🔥', undefined, '2 (🔥🔥)'],
    ['-', undefined, '2'],
  ];
  for (const [cell, count, onceMore] of CASES) {
    it(`reads "${cell}" as ${count}, and goes on to "${onceMore}"`, () => {
      const next = (count ?? 1) + 1;
      assert.equal(readTimes(cell).count, count);
      assert.equal(writeTimes(cell, next, false), onceMore);
      assert.equal(readTimes(onceMore).count, next);
    });
  }

  it('marks a miss as costly once', () => {
    assert.equal(writeTimes(writeTimes('', 1, true), 2, true), '2 (costly)');
    assert.equal(readTimes('2 (costly)').costly, true);
    assert.equal(readTimes('2, not costly').costly, false);
  });
});
