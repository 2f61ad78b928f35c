import assert from 'node:assert/strict';
import fc from 'fast-check';
import { addMechanisms, addOccurrence, removeMechanism } from '../../src/misses/edit-log';
import { wordsKey } from '../../src/misses/entries';
import { planOccurrences } from '../../src/misses/log-miss';
import { mergeLog } from '../../src/misses/merge-log';
import { MisslogError } from '../../src/project/errors';
import { Scratch } from '../support/scratch';
import { fullLog, LOG, missesIn, outline, shortLog } from './sample-log';

const date = '2027-01-04';
const PIECES = '| \\ ` ``` * <br> <!-- --> [a](command:x) $(id) $& __proto__ --- - " 7 語 =======';
const words = fc
  .string({ unit: fc.constantFrom(...PIECES.split(' '), ' ', '\n'), maxLength: 5 })
  .map((text) => `x${text}`.trim());
const steps = fc.array(
  fc.record({ what: fc.oneof(words, fc.constantFrom('A', 'B')), costly: fc.boolean(), item: fc.option(words) }),
  { minLength: 1, maxLength: 6 },
);
const saved = fc.constantFrom<(text: string) => string>(
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => text.replaceAll(' |', '\t|'),
  (text) => text.replace(/^\|/gm, '> |'),
);

describe('any miss log', () => {
  it('holds all that was logged, however it is saved, and keeps the prose around it', () => {
    const property = fc.property(steps, saved, (logged, save) => {
      const [top, end] = [save('# Ours\n\nRead *this*.\n\n'), save('\nThe end.\n').replace('\uFEFF', '')];
      let text = top + save(shortLog('| 1 | Ask | A | 2 | Mend |')).replace('\uFEFF', '') + end;
      const expected = [{ what: 'A', times: 2, costly: false, items: [] as string[] }];
      for (const { what, costly, item } of logged) {
        const added = addOccurrence(text, { what, costly, date });
        const known = expected.find((miss) => wordsKey(miss.what) === wordsKey(what));
        const miss = known ?? { what, times: 0, costly, items: [] };
        if (!known) expected.push(miss);
        Object.assign(miss, { times: miss.times + 1, costly: miss.costly || costly });
        assert.equal(added.id, expected.indexOf(miss) + 1);
        // An item's id is a name or a path, and so one line.
        const items = item === null || item.includes('\n') ? [] : [item];
        miss.items.push(...items);
        text = items.reduce((log, each) => addMechanisms(log, added.id, [{ item: each, date }]), added.text);
      }
      assert.deepEqual(
        missesIn(text).map(({ what, times, costly, mechanisms }) => {
          return { what, times, costly, items: mechanisms.map(({ item }) => item) };
        }),
        expected,
      );
      assert.ok(text.startsWith(top) && text.endsWith(end));
      assert.equal(removeMechanism(text, 'unknown'), text);
      assert.equal(mergeLog(text).text, text);
    });
    fc.assert(property);
  });

  it('is read when it is damaged, and then takes a miss without losing one, or refuses clearly', () => {
    const log = fullLog(
      '| 1 | Ask | A `b | c` | 5 of 8 | Mend | 2027-01-01 | g (2027-01-02) |',
      '| 2 | | B | 1 | | | |',
    );
    const insert = fc.constantFrom(...PIECES.split(' '), '', '\n', '\r', '\0', '\n<<<<<<< a\n', '\u001B[31m');
    const cuts = fc.array(fc.tuple(fc.nat(log.length), fc.nat(8), insert), { maxLength: 4 });
    const property = fc.property(cuts, (damage) => {
      const text = damage.reduce((rest, [at, cut, put]) => rest.slice(0, at) + put + rest.slice(at + cut), log);
      const before = outline(text);
      try {
        const after = outline(addOccurrence(text, { what: 'Fresh', date }).text);
        assert.equal(after.filter((miss) => miss.endsWith(' Fresh x1')).length, 1);
        assert.deepEqual(
          after.filter((miss) => !miss.endsWith(' Fresh x1')),
          before,
        );
      } catch (error) {
        if (!(error instanceof MisslogError)) throw error;
      }
    });
    fc.assert(property, { numRuns: 1000 });
  });

  it('takes no control character from pasted output', () => {
    const pasted = { what: '\u001B[31mFAIL\u001B[0m \u001B]0;title\u0007\0\u009B', date };
    const [edit] = planOccurrences(Scratch.folder().project, LOG, [pasted]).plan.edits;
    assert.deepEqual(outline(edit?.after ?? ''), ['1 FAIL ␛]0;title␇␀␡ x1']);
  });
});
