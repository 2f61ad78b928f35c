import assert from 'node:assert/strict';
import { addOccurrence } from '../../src/misses/edit-log';
import { mergeLog } from '../../src/misses/merge-log';
import { fullLog, missesIn } from './sample-log';

const row = (times: number, seen: string) => `| 1 | | Old | ${times} | | ${seen} | |`;

describe('a day that links to where the miss happened', () => {
  it('reads as the plain day, beside days without a link', () => {
    const [miss] = missesIn(fullLog(row(3, '2027-01-04 [2027/1/5](https://example.com/a,b;c) 2027-01-06')));
    assert.deepEqual(miss?.seen, ['2027-01-04', '2027-01-05', '2027-01-06']);
    assert.deepEqual(miss.links, [{ day: '2027-01-05', url: 'https://example.com/a,b;c' }]);
  });

  it('is no link within other words', () => {
    const notes = ['see [2027-01-04](a)', '[2027-01-04](a) or so'];
    const [miss] = missesIn(fullLog(row(2, notes.join(', '))));
    assert.deepEqual([miss?.seen, miss?.links], [notes, undefined]);
  });

  it('keeps a URL from ending the link or the cell', () => {
    const link = 'https://example.com/a (b)|c';
    const [miss] = missesIn(addOccurrence(null, { what: 'A', date: '2027-01-04', link }).text);
    assert.deepEqual(miss?.seen, ['2027-01-04']);
    assert.equal(decodeURI(miss.links?.[0]?.url ?? ''), link);
  });

  const merged = (ours: string, theirs: string) =>
    missesIn(mergeLog(fullLog('<<<<<<< ours', ours, '=======', theirs, '>>>>>>> theirs')).text)[0];

  it('survives a merge, where two links on one day are two occurrences', () => {
    const miss = merged(row(1, '[2027-01-04](https://example.com/a)'), row(1, '[2027-01-04](https://example.com/b)'));
    assert.equal(miss?.times, 2);
    assert.deepEqual(
      miss.links?.map(({ url }) => url),
      ['https://example.com/a', 'https://example.com/b'],
    );
  });

  it('counts once when the other side has the same day without a link', () => {
    assert.equal(merged(row(1, '[2027-01-04](https://example.com/a)'), row(1, '2027-01-04'))?.times, 1);
  });
});
