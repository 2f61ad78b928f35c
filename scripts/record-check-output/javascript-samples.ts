import type { Sample } from './sample';

const PRICE = `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 1);
}
export function parse(text) {
  throw new TypeError('not a price: ' + text);
}
`;

/** The same suite for each runner: a wrong number, a wrong object, a throw in the code, a pass and a timeout. */
const suite = (imports: string, equal: (actual: string, expected: string) => string, slow: string) => `${imports}
import { parse, total } from '../src/price.js';
describe('cart', () => {
  it('adds prices', () => {
    console.log('src/price.js:2: only a log line');
    ${equal('total([1, 2])', '3')};
  });
  describe('receipt', () => {
    it('lists the total', () => {
      ${equal("{ total: total([]), unit: 'EUR' }", "{ total: 0, unit: 'EUR' }")};
    });
  });
  it('parses a price', () => {
    parse('abc');
  });
  it('passes', () => {});
});
${slow}
`;
const expects = (actual: string, expected: string) => `expect(${actual}).toEqual(${expected})`;
const asserts = (actual: string, expected: string) => `assert.deepStrictEqual(${actual}, ${expected})`;
const NEVER = '() => new Promise((resolve) => setTimeout(resolve, 500))';
const ASSERT = "import assert from 'node:assert';";

const files = (test: string, text: string) => ({
  'package.json': JSON.stringify({ name: 'shop', version: '1.0.0', type: 'module', scripts: { test } }),
  'src/price.js': PRICE,
  'test/cart.test.js': text,
  'broken/import.test.js': "// The module is missing.\nimport '../src/gone.js';\n",
  'broken/syntax.test.js': '// The line below does not parse.\nconst = 1;\n',
  'broken/require.cjs': "// The module is missing.\nrequire('./gone');\n",
  'broken/throw.test.js': "// It throws while it loads.\nthrow new Error('no database');\n",
});

const JEST = 'NODE_OPTIONS="--experimental-vm-modules --no-warnings" jest';
const MESSY = 'export function same(a, b) {\n  let unused = 1;\n  debugger;\n  return a == b;\n}\n';

export const JAVASCRIPT_SAMPLES: Sample[] = [
  {
    files: files(
      'vitest run test/',
      suite("import { describe, expect, it } from 'vitest';", expects, `it('is quick', ${NEVER}, 20);`),
    ),
    runs: {
      vitest: 'npm test',
      'vitest-colour': 'FORCE_COLOR=1 vitest run test/',
      'vitest-load': 'vitest run broken/',
      'vitest-none': 'vitest run nothing',
      'vitest-junit': 'vitest run test/ --reporter=junit --silent',
    },
  },
  {
    files: files(`${JEST} test/`, suite('', expects, `it('is quick', ${NEVER}, 20);`)),
    runs: {
      jest: 'npm test',
      'jest-colour': `FORCE_COLOR=1 ${JEST} test/ --verbose`,
      'jest-load': `${JEST} -i broken/`,
      'jest-none': `${JEST} nothing`,
    },
  },
  {
    files: files('mocha', suite(ASSERT, asserts, `it('is quick', ${NEVER}).timeout(20);`)),
    runs: {
      mocha: 'npm test',
      'mocha-colour': 'mocha --color --reporter dot',
      'mocha-load': 'mocha broken/throw.test.js',
      'mocha-load-import': 'mocha broken/import.test.js',
      'mocha-load-syntax': 'mocha broken/syntax.test.js',
      'mocha-load-require': 'mocha broken/require.cjs',
      'mocha-none': 'mocha nothing',
      'mocha-junit': 'mocha --reporter xunit',
    },
  },
  {
    files: files(
      'node --test --test-reporter=tap test/cart.test.js',
      suite(
        `${ASSERT} import { describe, it } from 'node:test';`,
        asserts,
        `it('is quick', { timeout: 20 }, ${NEVER});\nit('is to do', { todo: true }, () => assert.fail());`,
      ),
    ),
    runs: {
      'node-tap': 'npm test',
      'node-spec': 'node --test --test-reporter=spec test/cart.test.js',
      'node-junit': 'node --test --test-reporter=junit test/cart.test.js',
      'node-tap-load': 'node --test --test-reporter=tap broken/*.js',
      'node-spec-load': 'node --test --test-reporter=spec broken/*.js',
      'node-24-tap': 'node24 --test --test-reporter=tap test/cart.test.js',
      'node-24-spec': 'node24 --test test/cart.test.js',
      'node-24-spec-load': 'node24 --test broken/*.js',
    },
  },
  {
    files: {
      'package.json': '{ "type": "module" }',
      'tsconfig.json': '{ "compilerOptions": { "types": [], "lib": ["es5"], "noEmit": true }, "include": ["src"] }',
      'eslint.config.js':
        "export default [{ rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-debugger': 'warn' } }];\n",
      'src/same.js': MESSY,
      'src/count.ts': "export const count: number = 'one';\n",
      'ugly/spaces.js': 'export const a   =   1\n',
      'ugly/syntax.js': 'const = 1;\n',
      'test/one.js': `${ASSERT}\nit('counts', () => {\n  assert.strictEqual(1, 2);\n});\n`,
    },
    runs: {
      eslint: 'eslint src ugly',
      'eslint-warnings': "eslint --max-warnings 0 --rule 'eqeqeq: off' --rule 'prefer-const: off' src",
      biome: 'biome lint src/same.js',
      'biome-warnings': 'biome lint --error-on-warnings --only style/useConst src/same.js',
      'biome-colour': 'biome lint --colors=force src/same.js',
      'biome-format': 'biome check ugly',
      'biome-sarif': 'biome lint --reporter=sarif src/same.js',
      'biome-junit': 'biome lint --reporter=junit src/same.js',
      'tsc-config': 'tsc -p nowhere',
      'several-js': 'tsc; eslint src; mocha; biome lint src/same.js',
    },
  },
  {
    files: {
      'package.json': '{ "private": true, "workspaces": ["packages/*"], "packageManager": "npm@10.8.2" }',
      'pnpm-workspace.yaml': 'packages: ["packages/*"]\npackageManagerStrict: false\n',
      'turbo.json': '{ "tasks": { "test": {} } }',
      'packages/api/package.json': '{ "name": "api", "scripts": { "test": "jest" } }',
      'packages/api/test/it.test.js':
        "describe('rows', () => {\n  beforeEach(() => { throw new Error('no database'); });\n  it('stores', () => {});\n});\n",
      'packages/web/package.json': '{ "name": "web", "scripts": { "test": "vitest run" } }',
      'packages/web/vitest.config.mjs': "export default { test: { name: 'unit', globals: true } };",
      'packages/web/test/it.test.js': `describe('page', () => {
  beforeEach(() => { throw new Error('no browser'); });
  it('opens', () => {});
  it('closes', () => {});
});
it('is soft', () => {
  expect.soft('a').toBe('b');
  expect.soft(-1).toBe(2);
});
it('leaks', () => { Promise.reject(new Error('nobody waits')); });
`,
    },
    runs: {
      workspaces: 'npm test --workspaces',
      'workspaces-colour': 'FORCE_COLOR=1 npm test --workspaces',
      'workspaces-pnpm': 'pnpm -r --no-bail test',
      'workspaces-turbo':
        'TURBO_TELEMETRY_DISABLED=1 npm_config_update_notifier=false turbo run test --continue --no-update-notifier --env-mode=loose',
    },
  },
];
