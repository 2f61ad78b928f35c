import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { KnowledgeGraph } from '../../src/impact/knowledge-graph';
import { failsWith } from '../support/fails-with';
import { Scratch } from '../support/scratch';
import { graphOf, namesOf, SHOP } from './graphs';

describe('the knowledge graph', () => {
  it('gives dependents nearest first, each with its import', async () => {
    const graph = graphOf(SHOP);
    assert.deepEqual((await graph.dependents('src/money.ts')).dependents, [
      { file: 'src/cart.ts', depth: 1, via: 'src/money.ts', line: 2 },
    ]);
    const { dependents } = await graph.dependents('src/money.ts', true);
    assert.deepEqual(
      dependents?.map(({ depth, file }) => `${depth} ${file}`),
      ['1 src/cart.ts', '2 src/api/checkout.ts', '2 test/cart.test.ts', '3 src/api/index.ts', '4 src/index.ts'],
    );
  });

  it('gives neighbours to a depth, in the directions that are asked for', async () => {
    const graph = graphOf({ ...SHOP, 'src/index.ts': "import './api';\nimport './gone';\n" });
    const both = await graph.neighbours('src/api/checkout.ts');
    assert.deepEqual([namesOf(both.imports), namesOf(both.dependents)], [['src/cart.ts'], ['src/api/index.ts']]);
    const down = await graph.neighbours('src/index.ts', 2, 'imports');
    assert.deepEqual(namesOf(down.imports), ['src/api/index.ts', 'src/api/checkout.ts']);
    assert.deepEqual([down.unresolved, down.dependents], [[{ specifier: './gone', line: 2 }], undefined]);
    await failsWith(graph.neighbours('src/cart.ts', 0), 'The depth must be a whole number from 1, and is 0.');
  });

  it('finds a shortest path, or says that it leads the other way or that there is none', async () => {
    const graph = graphOf({ ...SHOP, 'src/index.ts': "import './api';\nimport './cart';\n" });
    const steps = [
      { file: 'src/index.ts', line: 2 },
      { file: 'src/cart.ts', line: 2 },
      { file: 'src/money.ts', line: null },
    ];
    const [down, up] = [
      await graph.path('src/index.ts', 'src/money.ts'),
      await graph.path('src/money.ts', 'src/index.ts'),
    ];
    assert.deepEqual([down.steps, down.isReversed, up.steps, up.isReversed], [steps, false, steps, true]);
    assert.equal((await graph.path('src/index.ts', 'test/cart.test.ts')).steps, null);
    assert.equal((await graph.path('src/cart.ts', 'src/cart.ts')).steps?.length, 1);
  });

  it('counts a file once, through cycles, repeated imports and an import of itself', async () => {
    const graph = graphOf({
      'a.ts': "import './a';\nimport './b';\nimport type { B } from './b.js';\n",
      'b.ts': "import './c';\n",
      'c.ts': "import './a';\nimport './b';\n",
    });
    assert.deepEqual(namesOf((await graph.dependents('a.ts', true)).dependents), ['c.ts', 'b.ts']);
    assert.deepEqual(await graph.hubs(2), [
      { file: 'b.ts', dependents: 2, imports: 1 },
      { file: 'a.ts', dependents: 1, imports: 1 },
    ]);
  });

  it('takes a Go package as a whole, whose files use each other', async () => {
    const graph = graphOf({
      'go.mod': 'module example.com/shop\n',
      'cart/add.go': 'package cart\n',
      'cart/total.go': 'package cart\n',
      'cart/total_test.go': 'package cart\n',
      'main.go': 'package main\n\nimport "example.com/shop/cart"\n\nfunc main() {}\n',
    });
    assert.deepEqual(
      (await graph.dependents('cart/total.go')).dependents?.map(({ file, line }) => [file, line]),
      [
        ['cart/add.go', null],
        ['cart/total_test.go', null],
        ['main.go', 3],
      ],
    );
    assert.deepEqual((await graph.dependents('cart/total_test.go')).dependents, []);
    assert.deepEqual(await graph.hubs(), [{ file: 'cart/', dependents: 1, imports: 0 }]);
    assert.deepEqual(namesOf((await graph.dependents('cart')).dependents), ['cart/total_test.go', 'main.go']);
    assert.equal((await graph.path('main.go', 'cart/total.go')).steps?.length, 2);
  });

  it('reads Python, components, and files in any encoding', async () => {
    const graph = graphOf({
      'shop/__init__.py': '',
      'shop/money.py': '',
      'shop/cart.py': Buffer.from('\uFEFF"""Cart."""\r\nfrom . import money\r\n', 'utf16le'),
      'web/price.ts': '',
      'web/Cart.vue': `<!-- <script>import './price'</script> -->\n<p>Don't import './price'</p>\n<script generic="T extends A<B>"\n>\nimport './price'\n</script>`,
      'web/Broken.vue': '<script a '.repeat(100_000),
      'web/Outer.vue': '<script src="./price.ts"></script>',
      'web/Row.svelte': "<script>import Cart from './Cart.vue'</script>",
      'web/page.astro': "---\nimport './price'\n---\n<p>Hi</p>",
    });
    const places = async (file: string) =>
      (await graph.dependents(file, true)).dependents?.map((each) => `${each.file}:${each.line}`);
    assert.deepEqual(await places('shop/money.py'), ['shop/cart.py:2']);
    assert.deepEqual(await places('web/price.ts'), [
      'web/Cart.vue:5',
      'web/Outer.vue:1',
      'web/page.astro:2',
      'web/Row.svelte:1',
    ]);
  });

  it('says what it has not read, and gives no false 0', async () => {
    const scratch = Scratch.repository({
      'a.ts': "import './big';\nimport './a.css';\n",
      'a.css': '',
      'big.ts': `import './a';${' '.repeat(2 ** 21)}`,
      'video.ts': Buffer.from([0x47, 0, 1]),
      'lib.rs': 'mod cart;\n',
      'cart.rs': '',
    });
    symlinkSync('a.ts', scratch.path('link.ts'));
    const graph = new KnowledgeGraph(scratch.project);
    const note = 'cart.rs is not read, as it is written in .rs.';
    assert.deepEqual(await graph.dependents('cart.rs'), { file: 'cart.rs', dependents: null, note });
    const big = await graph.neighbours('big.ts');
    assert.deepEqual([big.imports, namesOf(big.dependents)], [null, ['a.ts']]);
    assert.deepEqual(namesOf((await graph.dependents('a.css')).dependents), ['a.ts']);
    assert.match((await graph.dependents('a.ts')).note ?? '', /^Not read: 2 files that are written in \.rs, /);
    assert.deepEqual(
      (await graph.status()).notRead.map(({ reason }) => reason),
      ['written in .rs', 'larger than 2 MB', 'a link', 'binary'],
    );
  });

  it('takes a file by any spelling, and says what is wrong with other names', async () => {
    const scratch = Scratch.repository({ ...SHOP, '.gitignore': 'dist\n', 'dist/cart.js': '' });
    const graph = new KnowledgeGraph(scratch.project);
    for (const name of ['./src/cart.ts', 'src\\cart.ts', scratch.path('src/cart.ts')]) {
      assert.equal((await graph.dependents(name)).file, 'src/cart.ts');
    }
    await failsWith(graph.dependents('chekout.ts'), /no file chekout\.ts\. Did you mean src\/api\/checkout\.ts\?$/);
    await failsWith(graph.dependents('zzz'), 'The project has no file zzz.');
    await failsWith(graph.dependents('src'), /is a folder/);
    await failsWith(graph.dependents('dist/cart.js'), /what git ignores/);
    await failsWith(graph.dependents('../cart.ts'), /outside the project/);
  });

  it("has the guard's layers, lowest first", async () => {
    const layers = [
      { name: 'core', paths: ['src/money.ts', 'src/cart.ts'] },
      { name: 'api', paths: ['src/api/**'] },
    ];
    const graph = graphOf({ ...SHOP, '.misslog/config.json': { guards: { order: { kind: 'layers', layers } } } });
    assert.deepEqual(await graph.layers(), {
      source: 'guard',
      guard: 'order',
      layers: [
        { name: 'core', files: 2, notRead: 0, imports: [] },
        { name: 'api', files: 2, notRead: 0, imports: [{ layer: 'core', count: 1 }] },
      ],
      outside: 2,
    });
    const { files, dependents } = await graph.layer('core');
    assert.deepEqual([files, dependents], [['src/cart.ts', 'src/money.ts'], [{ layer: 'api', count: 1 }]]);
    await failsWith(graph.layer('ui'), 'There is no layer called "ui". There are core and api.');
  });

  it('has folders for layers without a guard', async () => {
    const { source, layers } = await graphOf(SHOP).layers();
    assert.deepEqual([source, ...layers.map(({ name }) => name)], ['folders', 'src', 'src/api', 'test']);
  });
});
