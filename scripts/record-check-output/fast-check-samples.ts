// Each property fails only while `bug.cjs` is broken, and only for a value that came through exactly.
import type { PropertySample } from './sample';

const BUG = 'exports.copes = (isOdd) => !isOdd;\n';
const REPAIR = { 'bug.cjs': 'exports.copes = () => true;\n' };

const properties = (check: (condition: string) => string) => String.raw`
fc.configureGlobal({ seed: 1 });
const isSmall = (n) => copes(n > 9);
const ODD = [-0, NaN, -Infinity, 2n ** 70n, new Date(5), new Map([[1, new Set(['a'])]]), [1, , 3, ,], undefined];
const TEXT = 'it\'s "q" \\ \n' + '${'$'}{x} é 日本 😀 \u2028\u202e\u009bm \ud800 # \x1b[1m';

describe('rooms', () => {
  it('sorts', () => {
    fc.assert(
      fc.property(fc.array(fc.integer()), (numbers) => {
        // Two are enough.
        ${check('copes(numbers.length > 1)')};
      }),
      { numRuns: 200 },
    );
  }); // Stays here.

  it('gives a boolean', () => fc.assert(fc.property(fc.nat(), fc.boolean(), (n, b) => copes(n > 3 && b) === true)));

  it('waits', async () => {
    const limit = 7;
    await fc.assert(fc.asyncProperty(fc.nat(), async (n) => copes((await Promise.resolve(n)) > limit)));
  });

  it('returns early', () => {
    return fc.assert(
      fc.asyncProperty(fc.integer(), (n) => {
        fc.pre(n % 2 === 0);
        if (n < 0) return Promise.resolve(true);
        n += 1;
        return Promise.resolve(copes(n > 10));
      }),
    );
  });

  it('is ruled out by the repair', function () {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 9 }), function (n) {
        fc.pre(n <= 5 || !copes(true));
        return n <= 5;
      }),
    );
  });

  it("checks two, and it's the second", () => {
    const numbers = fc.nat();
    const second = fc.property(numbers, isSmall);
    fc.assert(fc.property(numbers, (n) => n >= 0));
    fc.assert(second);
  });
});

describe('values', () => {
  it('sorts', () => {
    fc.assert(fc.property(fc.constant(ODD), (odd) => copes(isDeepStrictEqual(odd, ODD))));
  });

  it('keeps text', () => {
    fc.assert(fc.property(fc.constant(TEXT), (text) => copes(text === TEXT)));
  });

  it('keeps objects', () => {
    const bare = Object.assign(Object.create(null), { 'a-b': Uint8Array.of(1), id: JSON.parse('{"__proto__":1}') });
    fc.assert(fc.property(fc.constant(bare), (object) => copes(isDeepStrictEqual(object, bare))));
  });

  it('has no way back', () => {
    fc.assert(fc.property(fc.constant(new URL('https://example.com/')), () => copes(true)));
  });
});
`;

const SHORTHAND = `
describe('shorthand', () => {
  test.prop([fc.nat(), fc.string()])('takes a list', (n, text) => {
    expect(copes(n > 2 && text === '')).toBe(true);
  });

  test.prop({ n: fc.nat() }, { numRuns: 50 })('takes a record', async ({ n }) => copes(n > 4), 9000);
});
`;

const withAssert = properties((condition) => `assert.ok(${condition})`);
const withExpect = properties((condition) => `expect(${condition}).toBe(true)`) + SHORTHAND;
const SHARED = "const { isDeepStrictEqual } = require('node:util');\nconst { copes } = require('./bug.cjs');\n";
const requiring = (library: string) =>
  `const assert = require('node:assert');\nconst fc = require('${library}');\n${SHARED}`;
const NODE = "const { describe, it } = require('node:test');\n";

function sample(file: string, text: string, runs: PropertySample['runs']): PropertySample {
  return { files: { 'package.json': '{}\n', 'bug.cjs': BUG, [file]: text }, runs, repair: REPAIR };
}

export const FAST_CHECK_SAMPLES = [
  sample('a.test.cjs', NODE + requiring('fast-check') + withAssert, {
    'property-node-tap': 'node --test --test-reporter=tap',
    'property-node-spec': 'node24 --test --test-reporter=spec',
  }),
  sample('a.test.cjs', requiring('fast-check') + withAssert, { 'property-mocha': 'mocha a.test.cjs' }),
  sample('a.test.cjs', requiring('fast-check-3') + withAssert, { 'property-mocha-older': 'mocha a.test.cjs' }),
  sample(
    'a.test.ts',
    `import { isDeepStrictEqual } from 'node:util';
import { fc, test } from '@fast-check/vitest';
import { describe, expect, it } from 'vitest';
import { copes } from './bug.cjs';
${withExpect}`,
    { 'property-vitest': 'vitest run' },
  ),
  sample('a.test.js', `const { fc, test } = require('@fast-check/jest');\n${SHARED}${withExpect}`, {
    'property-jest': 'jest --seed=1',
  }),
];
