import assert from 'node:assert/strict';
import { readMissLog } from '../../src/misses/read-log';
import { Scratch } from '../support/scratch';
import { fullLog, lines, LOG, missesIn, outline, shortLog } from './sample-log';

describe('reading the miss log', () => {
  it('finds nothing, and no problem, without a file', () => {
    assert.deepEqual(readMissLog(Scratch.folder().project, LOG), { path: LOG, misses: [], problems: [] });
  });

  it('reads days and mechanisms as people list them', () => {
    const [miss] = missesIn(
      fullLog(
        '| 1 | | A | | | 2027/1/2<br />2027/1/3  2027/1/4 2027-01-05<br>2027年1月6日、2026 | `lint` (2027-01-07); review (by Mina, weekly), - |',
      ),
    );
    assert.deepEqual(miss?.seen, ['2027-01-02', '2027-01-03', '2027-01-04', '2027-01-05', '2027-01-06', '2026']);
    assert.equal(miss.times, 6);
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

  it('takes a cell as empty only where a mark is all that it holds', () => {
    const misses = missesIn(shortLog('| 1 | n/a | None | 1 | TBD |', '| 2 | None passed | A | 1 | Allow none |'));
    assert.deepEqual(
      misses.map(({ request, what, fix }) => [request, what, fix]),
      [
        ['', 'None', ''],
        ['None passed', 'A', 'Allow none'],
      ],
    );
  });

  const table = (header: string, ...rows: string[]) => lines(header, header.replace(/[^|]+/g, '---'), ...rows);
  const FOREIGN = '| # | Auftrag | Was geschah | Anzahl | Abhilfe |';
  const ROW = '| 1 | Ask | A | 2 | |';
  const READ: Record<string, [text: string, misses: string[]]> = {
    'a count and no number': [table('| Mistake | Count |', '| A | 2 |'), ['1 A x2']],
    'a request alone beside the miss': [table('| Task | Mistake |', '| Ask | A |'), []],
    'three headings, one of them vague': [table('| # | Issue | Count |', '| 1 | A | 2 |'), ['1 A x2']],
    'no column for what happened': [table('| # | Request | Times |', '| 1 | Ask | 2 |'), []],
    'notes in the headings': [table('| # | What - happened (in short) |', '| 1 | A |'), ['1 A x1']],
    'unknown headings around Times': [
      table(FOREIGN.replace('Anzahl', 'Times'), '| 1 | Ask | A | twice | |'),
      ['1 A x2'],
    ],
    'unknown headings over a year': [table(FOREIGN, ROW, '| 2 | Ask | B | 2027 | |'), []],
    'unknown headings over a version': [table(FOREIGN, '| 1 | Ask | A | v2 | |'), []],
    'unknown headings and no number': [table(FOREIGN.replace('#', 'Wer'), ROW), []],
    'unknown headings in four columns': [table('| # | Name | Ort | Alter |', '| 1 | A | B | 2 |'), []],
    'unknown headings in another order': [table('| # | Fix | Ort | Alter | Notiz |', ROW), []],
    'four known headings and no rule': [lines('| # | Request | Mistake | Times |', '| 1 | Ask | A | 2 |'), ['1 A x2']],
    'prose that names columns': [lines('Write # | Mistake | Times', '| 1 | A | 2 |'), []],
    'prose with a pipe right below': [shortLog(ROW, '2 | 3'), ['1 A x2']],
    'prose with pipes after a gap': [shortLog(ROW, '', '2 | or | three'), ['1 A x2']],
    'a rule between rows': [shortLog(ROW, '|---|---|---|---|---|', '| 2 | | B | 1 | |'), ['1 A x2', '2 B x1']],
    'another table right below': [shortLog(ROW) + table('| Top 10 | Name | Note |', '| 5 | a | b |'), ['1 A x2']],
    'a whole table in a comment': [`<!--\n${shortLog('| 9 | | B | 1 | |')}-->\n${shortLog(ROW)}`, ['1 A x2']],
    'a code fence right below': [shortLog(ROW, '```', '| 2 | | B | 1 | |', '```'), ['1 A x2']],
    'a template after a byte order mark': [
      `\uFEFF~~~\n${shortLog('| 9 | | B | 1 | |')}~~~\n${shortLog(ROW)}`,
      ['1 A x2'],
    ],
  };
  for (const [form, [text, misses]] of Object.entries(READ)) {
    it(`finds ${misses.length} in a file with ${form}`, () => assert.deepEqual(outline(text), misses));
  }

  for (const text of [' \n', shortLog('| 1 | | A | 2 | | |', '| 2 | | B | | | |')]) {
    it(`has no problem with ${JSON.stringify(text.slice(-20))}`, () =>
      assert.deepEqual(readMissLog(Scratch.folder({ [LOG]: text }).project, LOG).problems, []));
  }

  const PROBLEMS: Record<string, [content: string | Buffer, line: number, message: RegExp]> = {
    'a conflict': [
      shortLog('<<<<<<< HEAD', '| 1 | | A | 1 | |', '=======', '| 1 | | B | 1 | |', '>>>>>>> x'),
      3,
      /conflict/,
    ],
    'a conflict from the first line': [`<<<<<<< HEAD\n${shortLog()}=======\n>>>>>>> x\n`, 1, /^error: .*conflict/],
    'text past the last column': [shortLog('| 1 | | A | 2 | Run a | b |'), 3, /^warning: .*more cells/],
    'two rows with one number': [shortLog('| 1 | | A | 1 | |', '| 1 | | B | 1 | |'), 4, /^error: .*the number 1/],
    'a stray pipe': [shortLog('| 1 | | Ran a | b | 2 | Mend |'), 3, /more cells/],
    'a stray pipe before an empty last cell': [shortLog('| 1 | | Ran a | b | 2 | |'), 3, /more cells/],
    'a word for a number': [shortLog('| e.g. | | A | 1 | |'), 3, /^info: .*"e\.g\." is no number/],
    'a legacy encoding': [
      Buffer.from(shortLog('| 1 | | Café | 1 | |'), 'latin1'),
      3,
      /^warning: .*Save the log as UTF-8/,
    ],
    'entries under headings': ['## 2026-03-01\n\n**Symptom:** it guessed.\n', 1, /^info: .*read from a table/],
  };
  for (const [cause, [content, line, message]] of Object.entries(PROBLEMS)) {
    it(`reports ${cause} at its line`, () => {
      const { problems } = readMissLog(Scratch.folder({ [LOG]: content }).project, LOG);
      assert.deepEqual(
        problems.map((problem) => problem.line),
        [line],
      );
      assert.match(`${problems[0]?.severity}: ${problems[0]?.message}`, message);
    });
  }

  it('reports a log that cannot be read', () => {
    const { misses, problems } = readMissLog(Scratch.folder({ [`${LOG}/inside`]: '' }).project, LOG);
    assert.deepEqual(misses, []);
    assert.match(problems[0]?.message ?? '', /it is not a file/);
  });
});
