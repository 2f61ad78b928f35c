import assert from 'node:assert/strict';
import { addMechanisms, addOccurrence, removeMechanism, withdrawMechanisms } from '../../src/misses/edit-log';
import { fullLog, lines, missesIn, outline, shortLog } from './sample-log';

const date = '2027-01-04';
const add = (text: string | null, what = 'New') => addOccurrence(text, { what, date }).text;
const row = (id: string, what: string) => `| ${id} | | ${what} | 1 | | | |`;
const newRow = (id: string) => `| ${id} | | New | 1 | | ${date} | |`;

describe('adding to the miss log', () => {
  it('starts a log', () => {
    assert.match(add(null), /^# Miss log\n/);
    assert.ok(add(null).endsWith(`\n\n${fullLog(newRow('1'))}`));
  });

  it('gives five columns the last two', () => {
    assert.equal(add(shortLog('| 1 | | Old | 1 | |')), fullLog(row('1', 'Old'), newRow('2')));
  });

  const [HEADER, RULE] = ['| # | Mistake | Times | Seen | Mechanism |', '|---|---|---|---|---|'];
  const SHAPES: Record<string, [before: string, after: string]> = {
    'a table without outer pipes': [
      lines('# | Mistake | Times', '--- | --- | ---', '1 | A | 2'),
      lines(HEADER, '| --- | --- | --- | ---- | --------- |', '| 1 | A | 2 | | |', `| 2 | New | 1 | ${date} | |`),
    ],
    'a quoted table with a short row': [
      lines('> | # | Mistake | Times |', '> |---|---|---|', '> | 1 | A |'),
      lines(...[HEADER, RULE, '| 1 | A | | | |', `| 2 | New | 1 | ${date} | |`].map((line) => `> ${line}`)),
    ],
    'a table without Times': [
      lines('| # | Mistake |', '|---|---|'),
      lines(HEADER, RULE, `| 1 | New | 1 | ${date} | |`),
    ],
  };
  for (const [shape, [before, after]] of Object.entries(SHAPES)) {
    it(`keeps ${shape} a table`, () => assert.equal(add(before), after));
  }

  const WITHOUT_A_LOG = {
    headings: lines('## 2026-03-01', '', '**Symptom:** it guessed.'),
    'a legend': lines('| ID | Description |', '|---|---|', '| 1 | Harmless |'),
  };
  for (const [kind, text] of Object.entries(WITHOUT_A_LOG)) {
    it(`puts a table after a file of ${kind}`, () => assert.equal(add(text), `${text}\n${fullLog(newRow('1'))}`));
  }

  const [a, b, c, total] = [row('1', 'A'), row('2', 'B'), row('3', 'C'), row('Total', 'All')];
  const ready = (id: string) => `| ${id} | | | | | | |`;
  const PLACES: Record<string, [before: string[], after: string[]]> = {
    'after the highest number': [
      [row('7', 'G'), b],
      [row('7', 'G'), b, newRow('8')],
    ],
    'first, where the newest is first': [
      [c, b, a],
      [newRow('4'), c, b, a],
    ],
    'above a total': [
      [a, total],
      [a, newRow('2'), total],
    ],
    'in the style of the numbers': [[row('F-009', 'A')], [row('F-009', 'A'), newRow('F-010')]],
    'without the strike of a closed one': [[row('~~1~~', 'A')], [row('~~1~~', 'A'), newRow('2')]],
    'with as many digits': [[row('007', 'A')], [row('007', 'A'), newRow('008')]],
    'in the place kept ready': [
      [a, ready('2'), ready('3')],
      [a, newRow('2'), ready('3')],
    ],
    'in the first empty one of an empty log': [[ready('')], [newRow('1')]],
    'before one kept for a later number': [
      [a, ready('5')],
      [a, newRow('2'), ready('5')],
    ],
    'below the misses, and not in a gap between them': [
      [a, ready(''), b],
      [a, ready(''), b, newRow('3')],
    ],
    'after writing down implied numbers': [
      [a, row('', 'B')],
      [a, b, newRow('3')],
    ],
  };
  for (const [place, [before, after]] of Object.entries(PLACES)) {
    it(`adds a row ${place}`, () => assert.equal(add(fullLog(...before)), fullLog(...after)));
  }

  it('adds a row to the table of the newest miss', () => {
    const older = `\n# Older\n\n${fullLog(a)}`;
    assert.equal(add(fullLog(b) + older), fullLog(b, newRow('3')) + older);
  });

  for (const [old, words] of [
    ['Ran a b', 'Ran ab'],
    ['Read a.env', 'Read aenv'],
  ] as const) {
    it(`tells "${words}" from "${old}"`, () => assert.equal(missesIn(add(fullLog(row('1', old)), words)).length, 2));
  }

  for (const words of ["cut a test's runs", ' Cut  a `test’s` runs. ', "Cut\u00A0a test's runs!"]) {
    it(`counts ${JSON.stringify(words)} as a repeat`, () => {
      assert.deepEqual(outline(add(fullLog(row('1', "Cut a test's runs")), words)), ["1 Cut a test's runs x2"]);
    });
  }

  it('keeps the old request and fix beside new ones', () => {
    const { text } = addOccurrence(shortLog('| 1 | Ask | A | 1 | Mend |'), {
      again: 1,
      request: ' Ask ',
      fix: 'Test',
      date,
    });
    assert.equal(text, fullLog(`| 1 | Ask | A | 2 | Mend<br>Test | ${date} | |`));
  });

  it('refuses a table in which the new row would not be read', () => {
    const broken = lines('| # | Mistake | Times |', '|---|---', '|---|', '| 1 | A | 2 |');
    assert.throws(() => add(broken), /The table at line 1 of the miss log is broken/);
  });

  const REFUSED: Record<string, [string, RegExp]> = {
    'an unknown number': [fullLog(b), /no miss #1/],
    'a number that two rows have': [fullLog(a, row('1', 'B')), /Two rows/],
    'a conflict': [fullLog('<<<<<<< HEAD', a, '=======', b, '>>>>>>> topic'), /conflict at line 3/],
    'a row with a stray pipe': [shortLog('| 1 | Ask | Ran a | b | 2 | Mend |'), /Line 3 .* more cells/],
    'an open code fence': ['```\n', /open code fence/],
  };
  for (const [cause, [text, message]] of Object.entries(REFUSED)) {
    it(`refuses ${cause}`, () => assert.throws(() => addOccurrence(text, { again: 1, date }), message));
  }
});

describe('mechanisms on a row', () => {
  const before = fullLog('| 1 | | A | 2 | | | by-hand |');

  it('reads back any item id', () => {
    const items = ['app/(shop)/AGENTS.md', '.claude/rules/_db_.md', 'rules/a, b; c.md', 'hooks.json#a|b'];
    const mechanisms = items.map((item) => ({ item, date }));
    assert.deepEqual(missesIn(addMechanisms(before, 1, mechanisms))[0]?.mechanisms.slice(1), mechanisms);
  });

  it('are the first to need the last two columns', () => {
    const text = addMechanisms(shortLog('| 1 | | A | 2 | |'), 1, [{ item: 'a', date }]);
    assert.equal(text, fullLog(`| 1 | | A | 2 | | | a (${date}) |`));
  });

  it('removes an item from every row, and leaves other rows as they were typed', () => {
    const log = (...cells: string[]) =>
      fullLog(...cells.map((cell, index) => `| ${index + 1} | | A | 1 | | |${cell}|`));
    assert.equal(removeMechanism(log(' a;b;c ', ` b (${date}) `, ' a;bb '), 'b'), log(' a, c  ', ' ', ' a;bb '));
  });

  it('withdraws from a reworded row by its number, and from no other', () => {
    const linked = (id: number, what: string) => `| ${id} | | ${what} | 1 | | | guard (${date}) |`;
    const itemsAfter = (...rows: string[]) =>
      missesIn(withdrawMechanisms(fullLog(...rows), '', fullLog(linked(1, 'A')))).map(
        ({ mechanisms }) => mechanisms.length,
      );
    assert.deepEqual(itemsAfter(linked(2, 'B'), linked(1, 'Reworded'), row('3', 'A')), [1, 0, 0]);
    assert.deepEqual(itemsAfter(linked(1, 'B'), linked(2, 'A')), [1, 0]);
    assert.deepEqual(itemsAfter(linked(2, 'B')), [1]);
  });

  it('withdraws only what was gained, even from a renumbered row', () => {
    const after = addMechanisms(before, 1, [{ item: 'guard', date }]);
    const now = fullLog(
      `| 4 | | A | 3 | | | by-hand, guard (${date}), later |`,
      `| 5 | | B | 1 | | | guard (${date}) |`,
    );
    assert.deepEqual(
      missesIn(withdrawMechanisms(now, before, after)).map(({ mechanisms }) => mechanisms.map(({ item }) => item)),
      [['by-hand', 'later'], ['guard']],
    );
  });
});
