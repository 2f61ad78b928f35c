import assert from 'node:assert/strict';
import { periodOf, sidesOf, type Timing } from '../../src/outcomes/periods';
import type { Sample } from '../../src/outcomes/samples';
import { type Facts, verdictOn } from '../../src/outcomes/verdict';

/** Two sessions a day, of which every `nth` has the miss. The mechanism's date is day 0. */
function days(first: number, last: number, nth = Infinity, fields: Partial<Sample> = {}): Sample[] {
  return Array.from({ length: 2 * (last - first + 1) }, (_, position) => {
    const day = first + (position >> 1);
    const exchanges = (position + 1) % nth === 0 ? [{ day: '1970-01-01', text: 'Tried' }] : [];
    return { key: '', day, lastDay: day, model: 'old', calls: 20, exchanges, ...fields };
  });
}

function judge(samples: Sample[], facts: Partial<Facts> = {}, timing: Partial<Timing> = {}) {
  const sides = sidesOf(samples, { date: 0, sightings: [], others: [], ...timing });
  return verdictOn({ logged: 0, replayed: { instrument: 'attempts', ...sides }, ...facts });
}

const BEFORE = days(-35, -1, 3);

describe('verdictOn', () => {
  it('says how much more is needed, and that much is enough', () => {
    const { verdict, reason, needed } = judge(BEFORE);
    assert.deepEqual([verdict, needed], ['too-early', { sessions: 28, weeks: 2 }]);
    assert.equal(reason, 'Too early to tell: it takes at least 28 more sessions over 2 weeks without the miss.');
    assert.deepEqual(judge([...BEFORE, ...days(1, 7)]).needed, { sessions: 14, weeks: 1 });
    assert.deepEqual(judge([...BEFORE, ...days(1, 14)]), {
      verdict: 'working',
      reason:
        'The agent tried it in 18 of 56 sessions before and 0 of 28 sessions since, which is more than chance explains.',
    });
  });

  it('gives no credit for the end of the burst that prompted the rule', () => {
    const { verdict, reason } = judge([...days(-35, -8), ...days(-7, -1, 1), ...days(1, 90)]);
    assert.equal(verdict, 'no-evidence');
    assert.match(reason, /0 of 56 sessions before .* too little was seen before/);
  });

  it('sets aside the week around the last sighting, and the day of the one before', () => {
    const { setAside } = sidesOf(BEFORE, { date: 0, sightings: [-33, -15, -30, 4], others: [] });
    assert.deepEqual([...new Set(setAside.map(({ day }) => day))], [-30, -18, -17, -16, -15, -14, -13, -12]);
  });

  it('leaves out a session that is open on the date', () => {
    const samples = [...days(-20, -20, 1, { lastDay: 3 }), ...days(0, 0, 1)];
    assert.deepEqual(sidesOf(samples, { date: 0, sightings: [], others: [] }), { before: [], after: [], setAside: [] });
  });

  it("gives no credit for the work of the row's earlier or later rule", () => {
    const endsAtDay30 = [...days(-35, 29, 3), ...days(31, 200)];
    assert.equal(judge(endsAtDay30).verdict, 'working');
    assert.equal(judge(endsAtDay30, {}, { others: [30] }).verdict, 'not-working');
    assert.equal(judge(endsAtDay30, {}, { date: 60 }).verdict, 'working');
    assert.equal(judge(endsAtDay30, {}, { date: 60, others: [30] }).verdict, 'no-evidence');
  });

  it('gives no credit for sessions that got shorter or longer', () => {
    const long = days(-70, -1, 2, { calls: 200 });
    assert.notEqual(judge([...long, ...days(1, 140, 20, { calls: 20 })]).verdict, 'working');
    assert.notEqual(judge([...long, ...days(1, 140, 2, { calls: 2000 })]).verdict, 'working');
    assert.equal(judge([...long, ...days(1, 140, 20, { calls: 200 })]).verdict, 'working');
  });

  it('gives no credit for a new model, and says so', () => {
    const { verdict, reason } = judge([...BEFORE, ...days(1, 60, Infinity, { model: 'new' })]);
    assert.equal(verdict, 'no-evidence');
    assert.match(reason, /but the model changed from old to new/);
    assert.equal(judge([...BEFORE, ...days(1, 21), ...days(22, 60, Infinity, { model: 'new' })]).verdict, 'working');
  });

  it('gives no credit for a shift to a model that never had the miss', () => {
    const better = (first: number, last: number) => days(first, last, Infinity, { model: 'better' });
    const samples = [...better(-42, -36), ...BEFORE, ...days(1, 3, 3), ...better(4, 90)];
    assert.equal(judge(samples).verdict, 'no-evidence');
  });

  it('tells no evidence from no effect', () => {
    assert.match(judge([...BEFORE, ...days(1, 30, 5)]).reason, /neither shows an effect nor rules one out/);
    const { verdict, reason } = judge([...BEFORE, ...days(1, 30, 3)]);
    assert.equal(verdict, 'not-working');
    assert.match(reason, /20 of 60 sessions since, so it keeps happening/);
  });

  it('lets the log show failure, and never success', () => {
    const byLog = (logged: number) => verdictOn({ logged, replayed: 'its row has no guard to replay' }).verdict;
    assert.deepEqual([0, 1, 2].map(byLog), ['unmeasured', 'unmeasured', 'not-working']);
    assert.equal(judge([...BEFORE, ...days(1, 3, 2)], { logged: 2 }).verdict, 'not-working');
  });

  it('believes the log over a replay that sees less, and not over one that sees a real fall', () => {
    assert.equal(judge([...BEFORE, ...days(1, 60)], { logged: 2 }).verdict, 'not-working');
    assert.equal(judge([...BEFORE, ...days(1, 90, 60)], { logged: 2 }).verdict, 'working');
    assert.equal(judge([...BEFORE, ...days(1, 10, 10)], { logged: 2 }).verdict, 'too-early');
  });
});

describe('periodOf', () => {
  it('widens the interval where the same count comes in one week', () => {
    const [steady, bunched] = [periodOf(days(1, 28, 4)), periodOf([...days(1, 7, 1), ...days(8, 28)])];
    assert.deepEqual([steady.rate, bunched.rate], [0.25, 0.25]);
    assert.ok((bunched.interval?.[1] ?? 0) > 2 * (steady.interval?.[1] ?? 1));
  });

  it('counts all the exchanges, however few it lists', () => {
    const { count, exchanges } = periodOf(days(1, 28, 4), 3);
    assert.deepEqual([count, exchanges.length], [14, 3]);
  });
});
