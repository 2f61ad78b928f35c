import assert from 'node:assert/strict';
import fc from 'fast-check';
import { HISTORY_PATH, parseHistory, type Reading, withRun } from '../../src/drift/history-file';
import { driftHistoryOf, readDriftHistory } from '../../src/drift/read-history';
import { Scratch } from '../support/scratch';

const run = (day: number, values: Record<string, number | null>) => ({
  at: `2027-01-0${day}T09:00:00.000Z`,
  commit: 'abc1234',
  readings: Object.entries(values).map(([id, value]): Reading => ({
    id,
    value,
    better: id === 'mutation-score' ? 'higher' : 'lower',
  })),
});
const historyOf = (...runs: ReturnType<typeof run>[]) => runs.reduce(withRun, '');
const valuesIn = (text: string) =>
  Object.fromEntries(driftHistoryOf(text).series.map(({ id, points }) => [id, points.map(({ value }) => value)]));

describe('the drift history', () => {
  const first = historyOf(run(1, { 'dead-code': 0, duplicates: null }));

  it('adds one line a run, also for a new measure, and keeps "not measured" apart from 0', () => {
    const second = withRun(first, run(2, { 'dead-code': null, size: 1.5 }));
    assert.equal(second, `${first}| 2027-01-02 09:00:00 | abc1234 | dead-code: not measured; size: 1.5 |\n`);
    assert.deepEqual(valuesIn(second), { 'dead-code': [0, null], duplicates: [null], size: [1.5] });
  });

  it('compares the latest run with the last value of each measure, in its own direction', () => {
    const text = historyOf(
      run(1, { 'dead-code': 2, 'mutation-score': 80, duplicates: 5, gone: 1, failing: 1 }),
      run(2, { 'dead-code': null, 'mutation-score': 85, duplicates: 6, gone: 9, failing: 9 }),
      run(3, { 'dead-code': 3, 'mutation-score': 82, duplicates: 6, failing: null, fresh: 7 }),
    );
    assert.deepEqual(driftHistoryOf(text).worse, [
      { id: 'dead-code', title: 'Dead code', from: 2, to: 3, since: '2027-01-01T09:00:00.000Z' },
      { id: 'mutation-score', title: 'Mutation score', from: 85, to: 82, since: '2027-01-02T09:00:00.000Z' },
    ]);
  });

  it('reads and keeps what people changed by hand', () => {
    const lines = [
      '\uFEFF# Ours',
      '| Note | Date | Measures |',
      '| :--- | ---- | -------- |',
      '| ticket: 12 | 2027/1/2 | **dead-code**: 1,200 (after the move; see below); cover: 80% (higher is better) |',
      '|| 2027-01-01 9:30 | dead-code: n/a; oops |',
      '|| 2027-02-31 | dead-code: 1 |',
      '<!-- || 2027-01-03 | dead-code: 9 | -->',
      'Moved in January.',
    ];
    const text = withRun(lines.join('\r\n'), run(4, { 'dead-code': 4 }));
    assert.deepEqual(text.split('\r\n'), lines.toSpliced(6, 0, '|  | 2027-01-04 09:00:00 | dead-code: 4 |'));
    assert.deepEqual(valuesIn(text), { 'dead-code': [null, 1200, 4], cover: [80] });
    assert.deepEqual(
      driftHistoryOf(text).problems.map(({ line }) => line),
      [5, 6],
    );
  });

  it('still dates its line where a person has renamed that column', () => {
    const text = withRun(first.replace('When (UTC)', 'Day'), run(2, { 'dead-code': 2 }));
    assert.deepEqual(valuesIn(text)['dead-code'], [0, 2]);
  });

  it('adds its line below a comment that starts in the table', () => {
    const text = withRun(`${first.trimEnd()} <!-- before\nthe move -->\n`, run(2, { 'dead-code': 2 }));
    assert.deepEqual(valuesIn(text)['dead-code'], [0, 2]);
  });

  it('reads both sides of a merge, in order of time', () => {
    const scratch = Scratch.repository({ [HISTORY_PATH]: first });
    scratch.git('switch', '--quiet', '--create', 'other');
    scratch.write({ [HISTORY_PATH]: withRun(first, run(2, { 'dead-code': 2, size: 7 })) }).commit();
    scratch.git('switch', '--quiet', 'main');
    scratch.write({ [HISTORY_PATH]: withRun(first, run(3, { 'dead-code': 3 })) }).commit();
    assert.throws(() => scratch.git('merge', 'other'));
    const text = withRun(scratch.read(HISTORY_PATH), run(4, { 'dead-code': 4 }));
    assert.match(text, />>>>>>> other\n\| 2027-01-04/);
    assert.deepEqual(valuesIn(text), { 'dead-code': [0, 2, 3, 4], duplicates: [null], size: [7] });
    assert.match(readDriftHistory(scratch.project).problems[0]?.message ?? '', /merge conflict/);
  });

  it('gives back any name and number', () => {
    const numbers = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const names = fc.oneof(fc.string({ minLength: 1 }), fc.string({ minLength: 1, unit: 'grapheme' }));
    fc.assert(
      fc.property(names, fc.option(numbers), (id, value) => {
        const written = run(2, { [id]: value, last: 1 });
        assert.deepEqual(parseHistory(withRun(first, written)).runs[1]?.readings, written.readings);
      }),
    );
  });

  it('neither reads nor writes a newer version', () => {
    const newer = first.replace('version 1', 'version 2');
    assert.match(driftHistoryOf(newer).problems[0]?.message ?? '', /newer Misslog/);
    assert.throws(() => withRun(newer, run(2, {})), /newer Misslog/);
  });
});
