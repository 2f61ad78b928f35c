import assert from 'node:assert/strict';
import fc from 'fast-check';
import { escapeGlob, globBase, pathMatcher, splitGlobList } from '../../src/project/globs';

describe('globs', () => {
  const CASES: [patterns: string[], matched: string[], unmatched: string[]][] = [
    [['db/seed/**'], ['db/seed/a.sql', 'db/seed/.keep'], ['db/seeds/a.sql', 'web/db/seed/a.sql']],
    [['./db/'], ['db', 'db/a/b'], ['dbx']],
    [['/db'], ['db/a'], ['web/db/a']],
    [['db\\seed\\**'], ['db/seed/a'], ['db/a']],
    [['*.ts'], ['a.ts'], ['src/a.ts']],
    [['**/*.{ts,tsx}'], ['a.ts', '.github/b.tsx'], ['a.js']],
    [['src', '!src/generated'], ['src/a'], ['src/generated/a']],
    [['.'], ['a', 'b/c'], []],
    [['/', '!b'], ['a'], ['b/c']],
    [[' db '], ['db/a', 'db/two\nlines'], ['a']],
    [['a', '!b'], ['a'], ['c']],
    [['!docs'], ['src/a'], ['docs/a']],
    [['app/(shop)/[id]/*.tsx'], ['app/(shop)/[id]/page.tsx'], ['app/shop/[id]/page.tsx']],
    [['**/*a*b*c*.{ts,js}'], ['x/1a2b3c.ts'], ['x/cba.ts']],
    [['資料/**'], ['資料/仕様.md'], ['docs/仕様.md']],
  ];
  for (const [patterns, matched, unmatched] of CASES) {
    it(`matches ${patterns.join(' and ')}`, () => {
      assert.deepEqual(
        [...matched, ...unmatched].filter((file) => pathMatcher(patterns)(file)),
        matched,
      );
    });
  }

  it('escapes a folder so that it covers its own files and no others', () => {
    const name = fc.string({
      unit: fc.constantFrom(...'a * ? [ ] { } ( ) ! , + @ $ ^ . - | "'.split(' ')),
      maxLength: 6,
    });
    const property = fc.property(name, (middle) => {
      const matches = pathMatcher([escapeGlob(`x${middle}y`)]);
      assert.deepEqual(
        [`x${middle}y/file`, 'xzy/file', 'x'].map((file) => matches(file)),
        [true, false, false],
      );
    });
    fc.assert(property, { numRuns: 1000 });
  });

  it('gives up on a glob that backtracks without end, and names it', () => {
    const [name, folders] = ['a'.repeat(200), 'a/'.repeat(200)];
    const cases = [
      [`${'*a'.repeat(12)}*b`, name],
      [`!${'*a'.repeat(12)}*b`, name],
      [`${'**/a/'.repeat(12)}b`, `${folders}c`],
      [`${'{a,?}'.repeat(60)}b`, name],
    ] as const;
    for (const [glob, file] of cases) {
      assert.throws(() => pathMatcher([glob])(file), { message: `Matching the glob ${glob} ran for over 500 ms` });
    }
  });

  it('gives the fixed start of a pattern', () => {
    assert.deepEqual(['./db/seed/*.sql', '**/a', '!db', 'a/b.md'].map(globBase), ['db/seed', '', '', 'a/b.md']);
    assert.equal(globBase(`${escapeGlob('app/[id]')}/*.ts`), 'app/[id]');
  });

  it('splits a list at the commas outside braces', () => {
    assert.deepEqual(splitGlobList('a, *.{b,c},,d'), ['a', '*.{b,c}', 'd']);
    assert.deepEqual(splitGlobList('{a,{b,c}}/x, y'), ['{a,{b,c}}/x', 'y']);
  });
});
