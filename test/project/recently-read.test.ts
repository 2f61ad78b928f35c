import assert from 'node:assert/strict';
import { RecentlyRead } from '../../src/project/recently-read';

describe('recently read texts', () => {
  it('are told apart by place and text, and kept only while they are in use', () => {
    const recent = new RecentlyRead<object>(100);
    const get = (place: string, text: string) => recent.get(place, text, () => ({}));
    const [used, unused] = [get('a', 'bc'), get('ab', 'c')];
    assert.notEqual(used, unused);
    for (let count = 0; count < 100; count++) {
      get('a', `text ${count}`);
      assert.equal(get('a', 'bc'), used);
    }
    assert.notEqual(get('ab', 'c'), unused);
  });
});
