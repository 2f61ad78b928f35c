import assert from 'node:assert/strict';
import { impactOf } from '../../src/impact/impact-of';
import { summaryOf } from '../../src/impact/impact-sections';
import { KnowledgeGraph } from '../../src/impact/knowledge-graph';
import { mentionFinder } from '../../src/impact/mentions';
import { pace } from '../../src/project/pace';
import { Scratch } from '../support/scratch';
import { namesOf, RECORDS, SHOP } from './graphs';

describe('the impact of a file', () => {
  const impactOn = (file: string) => {
    const { project } = Scratch.repository({ ...SHOP, ...RECORDS, 'lib.rs': '' });
    return impactOf(project, new KnowledgeGraph(project), file);
  };

  it('lists direct and further dependents, with the tests apart', async () => {
    const impact = await impactOn('src/money.ts');
    assert.deepEqual([impact.direct, impact.further, impact.tests].map(namesOf), [
      ['src/cart.ts'],
      ['src/api/checkout.ts', 'src/api/index.ts', 'src/index.ts'],
      ['test/cart.test.ts'],
    ]);
    assert.equal(summaryOf(impact), '4 files and 1 test file depend on src/money.ts.');
  });

  it('lists the misses and lessons that name those files, nearest first and none from quarantine', async () => {
    const { misses, lessons } = await impactOn('src/money.ts');
    assert.deepEqual(
      misses.map(({ id, line, files }) => [id, line, ...files]),
      [
        [2, 4, 'src/money.ts'],
        [1, 3, 'src/api/checkout.ts'],
      ],
    );
    assert.deepEqual(
      lessons.map(({ title, files }) => [title, ...files]),
      [['Carts are frozen', 'src/cart.ts']],
    );
    assert.deepEqual(
      (await impactOn('src/cart.ts')).misses.map(({ id }) => id),
      [1],
    );
  });

  it('does not claim that nothing depends on a file that is not read', async () => {
    assert.equal(summaryOf(await impactOn('lib.rs')), 'It is not known what depends on lib.rs.');
  });
});

describe('the files that a text names', () => {
  const files = [
    'src/cart.ts',
    'src/cart.test.ts',
    'a/index.ts',
    'b/index.ts',
    'app/(shop)/[id]/page.tsx',
    'app/page.tsx',
    'shop/tax_rate.py',
    'my docs/合計.ts',
    'Makefile',
    'build',
  ];
  const cases: [string, ...string[]][] = [
    ['Broke `src/cart.ts:12`, then cart.test.ts.', 'src/cart.ts', 'src/cart.test.ts'],
    ['See /home/me/shop/src/cart.ts and .\\a\\index.ts', 'src/cart.ts', 'a/index.ts'],
    ['cart.tsを壊した (my docs/合計.ts)', 'src/cart.ts', 'my docs/合計.ts'],
    ['In app/(shop)/[id]/page.tsx', 'app/(shop)/[id]/page.tsx'],
    ['Imported shop.tax_rate and src/cart', 'shop/tax_rate.py', 'src/cart.ts'],
    ['tax\\_rate.py and the Makefile', 'shop/tax_rate.py', 'Makefile'],
    ['The cart did not build: index.ts, old/cart.ts, my-cart.ts, cart.tsx, cart.ts.bak, src/cart/x.ts'],
  ];
  for (const [text, ...named] of cases) {
    it(text, async () => assert.deepEqual((await mentionFinder(files, pace()))(text), named));
  }
});
