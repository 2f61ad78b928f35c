import assert from 'node:assert/strict';
import { appendLines, lineAt, lineFinder, splitLines } from '../../src/project/lines';

describe('lines', () => {
  it('end at CRLF, LF or CR', () => {
    const text = 'a\r\nb\n\nc\rde';
    assert.deepEqual(splitLines(text), ['a\r\n', 'b\n', '\n', 'c\r', 'de']);
    assert.deepEqual(splitLines(''), []);
    const offsets = [0, 1, 3, 4, 5, 6, 8, 10];
    for (const find of [lineFinder(text), (offset: number) => lineAt(text, offset)])
      assert.deepEqual(offsets.map(find), [1, 1, 2, 2, 3, 4, 5, 5]);
  });

  it("are added in the text's own line ends", () => {
    assert.deepEqual(
      ['', 'a', 'a\r', 'a\r\nb'].map((text) => appendLines(text, ['x', 'y'])),
      ['x\ny\n', 'a\nx\ny\n', 'a\rx\ry\r', 'a\r\nb\r\nx\r\ny\r\n'],
    );
  });
});
