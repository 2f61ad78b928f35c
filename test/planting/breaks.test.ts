import assert from 'node:assert/strict';
import { checkSchema } from '../../src/checks/schema';
import { effectsOf } from '../../src/effects/file-text';
import { aimsOf } from '../../src/planting/aims';
import { chooseBreaks } from '../../src/planting/choose-breaks';
import type { Break } from '../../src/planting/source-file';
import { parseSource } from '../../src/syntax/parse';
import { Scratch } from '../support/scratch';

const FILES = {
  'package.json': { scripts: { verify: 'npm run types && eslint web', types: 'tsc', test: 'tsc && node check.js' } },
  Makefile: 'all: vet\nvet:\n\tgo vet ./...\n',
  'go.mod': 'module example.com/shop\n',
  'check.js': "if (require('./web/src/cart').free(1) === true) process.exit(1);\n",
  'web/src/cart.ts': "import './money';\ntype One = 1;\nexport const free = (total: number) => total >= 100;\n",
  'web/src/money.ts': 'export {};\n',
  'web/src/cart.test.ts': "import './cart';\n",
  'web/eslint.config.js': 'export default [];\n',
  'shop/cart.py': '\uFEFFdef free(total):\r\n\treturn total >= 100\r\n\r\nif __name__ == "__main__":\r\n\tfree()\r\n',
  'tests/test_cart.py': 'from shop.cart import free\n',
  'cart/cart.go': 'package cart\n\nfunc Free(total int) bool {\n\treturn total >= 100\n}\n',
  'api/api.go': 'package api\n\nimport _ "example.com/shop/cart"\n',
  'src/lib.rs': 'fn free(total: i32) -> bool {\n    total >= 100\n}\n#[cfg(test)]\nmod tests { const A: i32 = 1; }\n',
  'src/main/Cart.java': 'package shop;\nclass Cart {\n  boolean free(int total) { return total >= 100; }\n}\n',
};

describe('the breaks that suit a check', () => {
  let scratch: Scratch;
  before(() => (scratch = Scratch.folder(FILES)));

  async function breaksFor(run: string, id = 'check'): Promise<Break[]> {
    const [check, sources] = [checkSchema.parse({ run }), effectsOf(scratch.project, [], true)];
    const setting = { root: scratch.root, sources, check, layers: [] };
    return (await Promise.all((await aimsOf(id, check, sources)).map((aim) => chooseBreaks(aim, setting)))).flat();
  }
  const places = (breaks: readonly Break[]) => breaks.map(({ what, file }) => `${what} in ${file.path}`);

  async function assertParses(path: string, text: string): Promise<void> {
    const tree = (await parseSource(path, text.replace('\uFEFF', ''))) ?? assert.fail();
    tree.iterate({ enter: ({ type }) => assert.ok(!type.isError, text) });
  }

  for (const [path, tests, ...others] of [
    ['web/src/cart.ts', 'npx vitest run', 'tsc', 'eslint .', 'prettier --check .'],
    ['shop/cart.py', 'uv run pytest', 'mypy shop', 'ruff check', 'black --check .'],
    ['cart/cart.go', 'go test ./...', 'go vet ./cart/...', 'gofmt -l cart'],
    ['src/lib.rs', 'cargo test', 'cargo check', 'cargo clippy', 'cargo fmt --check'],
    ['src/main/Cart.java', './gradlew test', 'mvn checkstyle:check', 'mvn spotless:check'],
  ] as const) {
    it(`keep ${path} well formed, and change only code that runs`, async () => {
      const behaviour = await breaksFor(tests);
      assert.deepEqual(
        behaviour.slice(0, 2).map(({ broken }) => broken),
        [FILES[path].replace('>= 100', '< 100'), FILES[path].replace('100', '101')],
      );
      assert.deepEqual(new Set(behaviour.map(({ line }) => line)).size, 1);
      await assertParses(path, behaviour[0]?.tripwire ?? assert.fail());
      for (const run of others) {
        const [first] = await breaksFor(run);
        assert.equal(first?.file.path, path, run);
        await assertParses(path, first.broken);
        assert.equal(/(?<!\r)\n/.test(first.broken), !FILES[path].includes('\r'));
      }
    });
  }

  it("follow a project's scripts to the tools", async () => {
    assert.deepEqual(places(await breaksFor('npm run verify')), [
      'a value of the wrong type in web/src/cart.ts',
      'a return of the wrong type in web/src/money.ts',
      'an unused variable in web/src/cart.ts',
      'a debugger statement in web/src/money.ts',
    ]);
    assert.equal((await breaksFor('make all'))[0]?.what, 'a variable assigned to itself');
    assert.deepEqual(places(await breaksFor('npm test')).slice(2), [
      'a flipped comparison in web/src/cart.ts',
      'a changed constant in web/src/cart.ts',
    ]);
  });

  it('turn an import round for a tool that judges imports', async () => {
    const [script] = await breaksFor('depcruise web/src');
    assert.equal(script?.broken, 'export {};\n\nimport "./cart.js";\n');
    const [go] = await breaksFor('go-arch-lint check');
    assert.match(go?.broken ?? '', /^package cart\nimport _ "example.com\/shop\/api"\n/);
  });
});
