import assert from 'node:assert/strict';
import { diffOf, mergeEdits, reverseEdit } from '../../src/project/plan';

const edit = (before: string | null, after: string | null, path = 'a') => ({ path, before, after });

describe('edits that were planned apart', () => {
  const TEXT = '1\n2\n3\n';
  const MERGED: Record<string, [first: string | null, second: string | null, both: string | null]> = {
    'lines next to each other': ['one\n2\n3\n', '1\ntwo\n3\n', 'one\ntwo\n3\n'],
    'a new first line and a lost last one': [`0\n${TEXT}`, '1\n2\n', '0\n1\n2\n'],
    'no change and a deletion': [TEXT, null, null],
  };
  for (const [what, [first, second, both]] of Object.entries(MERGED)) {
    it(`become one for ${what}`, () => {
      const other = edit(null, 'new', 'b');
      assert.deepEqual(mergeEdits([edit(TEXT, first), other, edit(TEXT, second)]), [edit(TEXT, both), other]);
    });
  }

  const REFUSED: Record<string, [first: string | null, second: string | null]> = {
    'one line': ['one\n2\n3\n', 'uno\n2\n3\n'],
    'a deletion and a change': [null, `${TEXT}4\n`],
    'a change and a deletion': [`${TEXT}4\n`, null],
  };
  for (const [what, [first, second]] of Object.entries(REFUSED)) {
    it(`are refused for ${what}`, () =>
      assert.throws(() => mergeEdits([edit(TEXT, first), edit(TEXT, second)]), /Two changes to a overlap/));
  }
});

describe('an edit', () => {
  it('reverses the executable bit only where it set it', () => {
    assert.deepEqual(
      [true, false, undefined].map((executable) => reverseEdit({ ...edit('', ''), executable }).executable),
      [false, true, undefined],
    );
  });

  it('shows a deletion, and a change with two lines around it', () => {
    assert.equal(diffOf(edit('old\n', null)), '--- a/a\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-old\n');
    assert.equal(diffOf(edit('1\n2\n3\n4\n', '1\n2\n3\nx\n')), '--- a/a\n+++ b/a\n@@ -2,3 +2,3 @@\n 2\n 3\n-4\n+x\n');
  });
});
