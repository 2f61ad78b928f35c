import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fromCell, toCell } from '../../src/misses/cell-text';
import { addOccurrence } from '../../src/misses/edit-log';
import { missesIn, shortLog } from './sample-log';

const PIECES = [
  ...'| \\ ` `` ``` * _ ~ <br> <b> <!-- --> [a](b) &amp; # $& a 語 😀 ======='.split(' '),
  ' ',
  '\n',
  '\t',
];
const typed = fc.oneof(fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 14 }), fc.string({ unit: 'grapheme' }));

describe('text in a cell', () => {
  const WRITTEN = [
    ['a | b', 'a \\| b'],
    ['one\ntwo', 'one<br>two'],
    ['*all* of <b>', '\\*all\\* of \\<b>'],
    ['__init__.py and snake_case', '\\_\\_init\\_\\_.py and snake_case'],
    ['[a](b) and a[0]', '\\[a](b) and a[0]'],
    ['C:\\src\\', 'C:\\src\\\\'],
    ['ran `rm *.sql | wc`', 'ran `rm *.sql \\| wc`'],
  ] as const;
  for (const [text, cell] of WRITTEN) {
    it(`writes ${JSON.stringify(text)} so that Markdown shows it as typed`, () => {
      assert.equal(toCell(text), cell);
      assert.equal(fromCell(cell), text);
    });
  }

  it('reads any text back', () => {
    const property = fc.property(typed, (text) => assert.equal(fromCell(toCell(text)), text.trim()));
    fc.assert(property, { numRuns: 3000 });
  });

  it('never spills into another cell or row', () => {
    const sentence = typed.map((text) => `x${text}`.trim());
    const log = shortLog('| 1 | Ask | Missed | 2 | Mend |');
    fc.assert(
      fc.property(sentence, sentence, sentence, (request, what, fix) => {
        const { text } = addOccurrence(log, { request, what, fix, date: '2027-01-04' });
        assert.deepEqual(
          missesIn(text).map((miss) => [miss.request, miss.what, miss.times, miss.fix]),
          [
            ['Ask', 'Missed', 2, 'Mend'],
            [request, what, 1, fix],
          ],
        );
      }),
    );
  });
});
