import assert from 'node:assert/strict';
import { absolutePath, ancestors, displayPath, fileNameFor, foldersAbove, isInside } from '../../src/project/paths';
import { Scratch } from '../support/scratch';

describe('paths', () => {
  it('are shown from the root, from the home or in full, and lead back to their file', () => {
    const scratch = Scratch.folder();
    for (const shown of ['src/a', '..a', './~/a', 'a/~/b', '~/.config/a', scratch.path('../my app 2/a')]) {
      assert.equal(displayPath(scratch.root, scratch.path(shown)), shown);
      assert.equal(absolutePath(scratch.root, shown), scratch.path(shown));
    }
  });

  it('are inside a folder only from the folder down', () => {
    assert.deepEqual(
      ['/a/b', '/a/b/c', '/a/b/..c', '/a', '/a/bc', '/a/b/../c'].filter((file) => isInside('/a/b', file)),
      ['/a/b', '/a/b/c', '/a/b/..c'],
    );
  });

  it('have folders above them, the nearest first', () => {
    assert.deepEqual(foldersAbove('a/b/c'), ['a/b', 'a', '.']);
    assert.deepEqual(ancestors('/a/b'), ['/a/b', '/a', '/']);
  });

  it('become file names that differ, however long they are', () => {
    assert.equal(fileNameFor('../a-b_c d'), '%2e%2e%2fa-b_c%20d');
    const [one, other] = ['a', 'b'].map((end) => fileNameFor(`${'x'.repeat(300)}${end}`));
    assert.deepEqual([one, other], [`${'x'.repeat(179)}a`, `${'x'.repeat(179)}b`]);
  });
});
