import assert from 'node:assert/strict';
import * as z from 'zod/mini';
import { StoredFormat } from '../../src/project/stored';
import { Scratch } from '../support/scratch';

describe('a stored format', () => {
  const format = new StoredFormat(2, z.object({ count: z.number() }));
  const read = (content: string | object) => format.read(Scratch.folder({ state: content }).path('state'));

  it('reads what it wrote, and nothing before that', async () => {
    const file = Scratch.folder().path('new/state');
    assert.equal(format.read(file), undefined);
    await format.write(file, { count: 3 });
    assert.deepEqual(format.read(file), { count: 3 });
  });

  it('reads a file that has gained a byte order mark', () =>
    assert.deepEqual(read('\uFEFF{"version":2,"count":3}'), { count: 3 }));

  it('plans a write and a deletion from what is there', () => {
    const file = Scratch.folder({ state: 'old' }).path('state');
    assert.deepEqual(format.plan(file, { count: 3 }), { path: file, before: 'old', after: '{"version":2,"count":3}' });
    assert.equal(format.plan(file, null).after, null);
  });

  const UNUSABLE = {
    torn: '{"version":2,"cou',
    older: { version: 1, count: 3 },
    unversioned: { count: 3 },
    misshapen: { version: 2, count: 'three' },
  };
  for (const [kind, content] of Object.entries(UNUSABLE)) {
    it(`takes a file that is ${kind} as none`, () => assert.equal(read(content), undefined));
  }

  it('refuses a newer file, which it would otherwise overwrite', () => {
    assert.throws(() => read({ version: 3, count: 3 }), /newer Misslog/);
  });
});
