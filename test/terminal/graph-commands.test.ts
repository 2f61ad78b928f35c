import assert from 'node:assert/strict';
import type { GraphStatus, Hub, LayerDetail, Neighbours } from '../../src/impact/answers';
import type { Impact } from '../../src/impact/impact-of';
import { namesOf, RECORDS, SHOP } from '../impact/graphs';
import { Scratch } from '../support/scratch';

describe('misslog impact and misslog graph', () => {
  let shop: Scratch;
  beforeEach(() => (shop = Scratch.repository({ ...SHOP, ...RECORDS })));

  it('prints the impact of a file', async () => {
    assert.deepEqual((await shop.misslog('impact', 'src/api/checkout.ts')).stdout.split('\n'), [
      '2 files depend on src/api/checkout.ts.',
      '',
      'Misses (1)',
      '  #1 Skipped the tax  docs/failure-log.md:3  names src/api/checkout.ts',
      '',
      'Direct dependents (1)',
      '  src/api/index.ts:1  imports src/api/checkout.ts',
      '',
      'Further dependents (1)',
      '  src/index.ts:1  imports src/api/index.ts',
    ]);
    assert.deepEqual(namesOf((await shop.json<Impact>('impact', 'src/cart.ts')).tests), ['test/cart.test.ts']);
  });

  it('answers each question about the graph', async () => {
    assert.equal((await shop.json<GraphStatus>('graph', 'status')).builtAt, null);
    assert.match(
      (await shop.misslog('graph', 'status', '--update')).stdout,
      /^6 files and 5 imports.*\n.*It is fresh\.$/,
    );
    const near = await shop.json<Neighbours>('graph', 'neighbours', 'src/api/checkout.ts', '--depth', '2');
    assert.deepEqual(namesOf(near.imports), ['src/cart.ts', 'src/money.ts']);
    const path = await shop.misslog('graph', 'path', 'test/cart.test.ts', 'src/money.ts');
    assert.equal(path.stdout, '  test/cart.test.ts:1\n→ src/cart.ts:2\n→ src/money.ts');
    assert.match(
      (await shop.misslog('graph', 'layers')).stdout,
      /these are folders.*\n {2}src +3 files +imports src\/api \(1\)/,
    );
    assert.deepEqual((await shop.json<LayerDetail>('graph', 'layers', 'test')).files, ['test/cart.test.ts']);
    const { hubs } = await shop.json<{ hubs: Hub[] }>('graph', 'hubs', '--top', '1');
    assert.deepEqual(hubs, [{ file: 'src/cart.ts', dependents: 2, imports: 1 }]);
  });

  it('exits 1 where there is no path, and 2 on bad input', async () => {
    assert.equal((await shop.misslog('graph', 'path', 'test/cart.test.ts', 'src/index.ts')).exitCode, 1);
    const refusals: [string, RegExp][] = [
      ['impact src/mony.ts', /Did you mean src\/money\.ts/],
      ['graph hubs --top many', /--top must be a whole number from 1, but it is "many"/],
      ['graph neighbours src/cart.ts --direction up', /--direction takes both, imports or dependents/],
    ];
    for (const [line, message] of refusals) {
      const { exitCode, stderr } = await shop.misslog(...line.split(' '));
      assert.equal(exitCode, 2);
      assert.match(stderr, message);
    }
  });
});
