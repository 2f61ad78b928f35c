import assert from 'node:assert/strict';
import { searching } from '../../src/guards/bounded-regex';

describe('searching with a regex', () => {
  for (const [source, length] of [
    ['(a|a)+b', 60],
    ['a*a*a*a*a*a*a*b', 300],
    ['a*b', 2_000_000],
  ] as const) {
    it(`stops /${source}/ on ${length} characters`, () => {
      const text = 'a'.repeat(length);
      assert.throws(() => searching(source, [text], () => new RegExp(source).test(text)), /its regex ran for over/);
    });
  }
});
