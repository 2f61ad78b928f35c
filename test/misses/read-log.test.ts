import assert from 'node:assert/strict';
import { readMissLog } from '../../src/misses/read-log';
import { Scratch } from '../support/scratch';
import { fullLog, LOG, missesIn, outline, shortLog } from './sample-log';

describe('reading the miss log', () => {
  it('finds nothing, and no problem, without a file', () => {
    assert.deepEqual(readMissLog(Scratch.folder().project, LOG), { path: LOG, misses: [], problems: [] });
  });

  it('reads days and mechanisms as people list them', () => {
    const [miss] = missesIn(
      fullLog(
        '| 1 | | A | | | 2027/1/4 2027-01-05<br>2027年1月6日、2026 | `lint` (2027-01-07); review (by Mina, weekly) |',
      ),
    );
    assert.deepEqual(miss?.seen, ['2027-01-04', '2027-01-05', '2027-01-06', '2026']);
    assert.equal(miss.times, 4);
    assert.deepEqual(miss.mechanisms, [
      { item: 'lint', date: '2027-01-07' },
      { item: 'review (by Mina, weekly)', date: undefined },
    ]);
  });

  it('takes a pipe in a code span as text', () => {
    assert.deepEqual(outline(shortLog('| 1 | Ask | Ran `a | b` | 2 | |')), ['1 Ran `a | b` x2']);
  });

  it('reads a log of two columns', () => {
    assert.deepEqual(outline('| # | Mistake |\n|---|---|\n| 1 | Guessed |\n'), ['1 Guessed x1']);
  });

  const PROBLEMS: Record<string, [content: string | Buffer, line: number, message: RegExp]> = {
    'a conflict': [
      shortLog('<<<<<<< HEAD', '| 1 | | A | 1 | |', '=======', '| 1 | | B | 1 | |', '>>>>>>> x'),
      3,
      /conflict/,
    ],
    'two rows with one number': [shortLog('| 1 | | A | 1 | |', '| 1 | | B | 1 | |'), 4, /the number 1/],
    'a stray pipe': [shortLog('| 1 | | Ran a | b | 2 | Mend |'), 3, /more cells/],
    'a stray pipe before an empty last cell': [shortLog('| 1 | | Ran a | b | 2 | |'), 3, /more cells/],
    'a word for a number': [shortLog('| e.g. | | A | 1 | |'), 3, /"e\.g\." is no number/],
    'a legacy encoding': [Buffer.from(shortLog('| 1 | | Café | 1 | |'), 'latin1'), 3, /Save the log as UTF-8/],
    'entries under headings': ['## 2026-03-01\n\n**Symptom:** it guessed.\n', 1, /read from a table/],
  };
  for (const [cause, [content, line, message]] of Object.entries(PROBLEMS)) {
    it(`reports ${cause} at its line`, () => {
      const { problems } = readMissLog(Scratch.folder({ [LOG]: content }).project, LOG);
      assert.deepEqual(
        problems.map((problem) => problem.line),
        [line],
      );
      assert.match(problems[0]?.message ?? '', message);
    });
  }

  it('reports a log that cannot be read', () => {
    const { problems } = readMissLog(Scratch.folder({ [`${LOG}/inside`]: '' }).project, LOG);
    assert.match(problems[0]?.message ?? '', /it is not a file/);
  });
});
