import assert from 'node:assert/strict';
import { logMiss, type Report } from '../../src/misses/log-miss';
import { Scratch } from '../support/scratch';
import { LOG, missesIn, shortLog } from './sample-log';

describe('logging a miss', () => {
  it('loses nothing to twenty processes at once', async () => {
    const scratch = Scratch.repository({ [LOG]: shortLog('| 1 | | Old | 1 | |') });
    const reports = Array.from({ length: 20 }, (_, index) => (index % 4 === 0 ? 'Old' : `Miss ${index}`));
    const answers = await Promise.all(reports.map((what) => scratch.json<{ id: number }>('log', what)));

    const misses = missesIn(scratch.read(LOG));
    assert.deepEqual(
      answers.map(({ id }) => misses.find((miss) => miss.id === id)?.what),
      reports,
    );
    assert.equal(misses.length, 16);
    assert.equal(misses[0]?.times, 6);
  });

  const REFUSED: Record<string, [Report, RegExp]> = {
    'no words': [{ what: ' … ' }, /Say what happened/],
    'a day that does not exist': [{ what: 'A', date: '2027-02-30' }, /real day/],
    'a day that could be two': [{ what: 'A', date: '01/02/2027' }, /YYYY-MM-DD/],
    'a pasted page': [{ what: 'A', fix: 'x'.repeat(4001) }, /at most 4000/],
  };
  for (const [cause, [report, message]] of Object.entries(REFUSED)) {
    it(`refuses ${cause}`, async () => {
      const scratch = Scratch.folder();
      await assert.rejects(logMiss(scratch.project, LOG, report), message);
      assert.equal(scratch.has(LOG), false);
    });
  }
});
