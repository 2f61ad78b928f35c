import assert from 'node:assert/strict';
import { dayNamed, dayNumber } from '../../src/outcomes/samples';
import type { RepeatWeek } from '../../src/report/repeats';
import { trendOf } from '../../src/report/trend';

const [LAST_MONDAY, SUNDAY] = ['2026-06-01', '2026-06-07'];

/** Weeks of 20 sessions, which end with the one of LAST_MONDAY. */
function weeksOf(logged: readonly number[], replayed?: readonly number[]): RepeatWeek[] {
  return logged.map((count, index) => ({
    week: dayNamed(dayNumber(LAST_MONDAY) - 7 * (logged.length - 1 - index)),
    sessions: 20,
    logged: count,
    replayed: replayed ? { count: replayed[index] ?? 0, sessions: 20 } : null,
    added: [],
    moreAdded: 0,
  }));
}

const runs = (...parts: [weeks: number, count: number][]) =>
  parts.flatMap(([weeks, count]) => Array<number>(weeks).fill(count));

describe("the report's headline", () => {
  const [falling, steady] = [runs([6, 10], [6, 1]), runs([12, 3])];

  it('says how long it is too early', () => {
    const { headline, detail } = trendOf(weeksOf([9, 4, 0, 0, 0]), SUNDAY);
    assert.match(headline, /^Too early/);
    assert.equal(detail, '13 repeats were logged in 5 weeks. A first comparison takes 3 more weeks.');
  });

  it('claims a fall by replay, and never by the log alone', () => {
    assert.deepEqual(trendOf(weeksOf(steady, falling), SUNDAY), {
      headline: 'Repeat misses are going down',
      detail:
        'Comparing the last 6 weeks with the 6 before, misses that have a guard went from 50 to 5 for each 100 sessions, and logged repeats went from 18 to 18.',
      tone: 'good',
    });
    for (const replayed of [undefined, steady]) {
      const { headline, tone } = trendOf(weeksOf(falling, replayed), SUNDAY);
      assert.deepEqual([headline, tone], ['Fewer repeat misses are being logged', 'neutral']);
    }
  });

  it('lets no good news hide a rise', () => {
    const badMonth = runs([26, 30], [22, 1], [4, 12]);
    assert.equal(trendOf(weeksOf(runs([52, 0]), badMonth), SUNDAY).headline, 'Repeat misses are going up');
    assert.equal(trendOf(weeksOf(falling.toReversed(), falling), SUNDAY).tone, 'bad');
  });

  it('takes neither one bad week nor a week that has just begun for a change', () => {
    assert.match(trendOf(weeksOf(runs([7, 1], [1, 30])), SUNDAY).headline, /no clear change/);
    assert.match(trendOf(weeksOf(runs([7, 700], [1, 100])), LAST_MONDAY).headline, /no clear change/);
  });

  it('finds a fall in at most 5% of steady years whose misses come in clusters', () => {
    let seed = 3;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const week = () => Array.from({ length: 20 }, () => (random() < 0.08 ? 4 : 0)).reduce<number>((a, b) => a + b, 0);
    const years = Array.from({ length: 400 }, () =>
      trendOf(weeksOf(runs([52, 0]), Array.from({ length: 52 }, week)), SUNDAY),
    );
    assert.ok(years.filter(({ tone }) => tone === 'good').length <= 20);
  });
});
