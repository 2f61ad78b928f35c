import assert from 'node:assert/strict';
import { dayOf, parseDay } from '../../src/project/dates';

describe('a day', () => {
  it("is the person's own, also where that is not the day in UTC", () => {
    const inZone = (minutesBehind: number) =>
      dayOf(Object.assign(new Date('2027-01-04T12:00Z'), { getTimezoneOffset: () => minutesBehind }));
    assert.deepEqual([-780, 0, 721].map(inZone), ['2027-01-05', '2027-01-04', '2027-01-03']);
  });

  for (const text of ['2027-01-04', ' 2027/1/4 ', '2027.1.04', '２０２７年１月４日']) {
    it(`is read from "${text}"`, () => assert.equal(parseDay(text), '2027-01-04'));
  }
  for (const text of ['2027-02-29', '2027-13-01', '04/01/2027', '12027-01-04', '2027-01-045', '']) {
    it(`is not read from "${text}"`, () => assert.equal(parseDay(text), undefined));
  }
});
