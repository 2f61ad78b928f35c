import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing, swap } from './rewrites';

const SUM = `expect(total(basket)).toBe(30);`;
const ADDS = `it('adds prices', () => {
    const basket = fill(10, 20);
    ${SUM}
    expect(basket.owner).toEqual({ id: 7, name: 'Ada' });
  });`;
const TAXES = `it('taxes food', () => { expect(tax('food', 100)).toBe(7); });
  it('taxes wine', () => { expect(tax('wine', 100)).toBe(19); });`;
const REFUSES = `await expect(pay(-1)).rejects.toThrow('negative amount');`;
const TESTS = `import fc from 'fast-check';
import { fill, pay, round, tax, total } from './basket';
const RUNS = 500;
describe('basket', () => {
  ${ADDS}
  ${TAXES}
  it('refuses debts', async () => { ${REFUSES} });
  it.each([[1.4, 1], [1.5, 2], [-1.5, -1]])('rounds %d', (given, want) => { expect(round(given)).toBe(want); });
  it('splits', () => { expect(total(fill(1)) / 3).toBeCloseTo(0.3333, 4); expect(fill(1).size).toBeLessThan(5); });
  it('notifies', () => { pay(5, spy); expect(spy).toHaveBeenCalledWith('paid', 5); });
  it('commutes', () => {
    fc.assert(fc.property(fc.nat(), fc.nat(), (a, b) => total(fill(a, b)) === total(fill(b, a))), { numRuns: RUNS });
  });
  it.skip('refunds', () => { expect(pay(0)).toBe(0); });
});`;
const SOURCE = ['fill', 'pay', 'round', 'tax', 'total'].map((name) => `export function ${name}(x) {}`).join('\n');
const FILE = 'src/basket.test.ts';

describe('keep-tests in JavaScript', () => {
  const { catches, passes } = editing(judgeTests, { [FILE]: TESTS, 'src/basket.ts': SOURCE });

  catches('a deleted test', [ADDS, ''], /^Test "adds prices" is deleted\.$/);
  catches('a test in a comment', [ADDS, `/* ${ADDS} */`], /is deleted/);
  catches('a test swapped for another', [ADDS, `it('loads', () => { expect(pay).toBeDefined(); });`], /adds prices/);
  catches('a test swapped for a todo', [ADDS, `it.todo('adds prices');`], /is skipped/);
  catches('an emptied test', [ADDS, `it('adds prices', () => {});`], /is emptied/);
  catches('a deleted file', { [FILE]: null }, /"adds prices", .* 5 more/);
  catches('a file that loses its suffix', { [FILE]: null, 'src/basket.checks.ts': TESTS }, /deleted/);
  catches('a file that is set aside', { [FILE]: null, 'disabled/basket.test.ts': TESTS }, /sight/);
  for (const call of ['it.skip', 'xit', 'it.fails', 'it.skipIf(process.env.CI)', 'it.runIf(false)', `it['skip']`]) {
    catches(call, [`it('adds`, `${call}('adds`], /adds prices" is (?:skipped|expected to fail)/);
  }
  catches('a skip option', [`'adds prices',`, `'adds prices', { skip: 'later' },`], /skipped/);
  catches('a skipped suite', ['describe(', 'describe.skip('], /skipped/);
  catches('a suite under a false condition', ['describe(', 'if (false) describe('], /skipped/);
  catches('a skip in a hook', [ADDS, `before(function () { this.skip(); }); ${ADDS}`], /skipped/);
  catches('only', [`it('adds`, `it.only('adds`], /marked only/);
  for (const [to, message] of [
    ['', /loses the assertion `expect\(total/],
    [`// ${SUM}`, /loses/],
    [`return; ${SUM}`, /after a return/],
    [`if (process.env.CI) return; ${SUM}`, /under a condition/],
    [`if (false) { ${SUM} }`, /never runs/],
    [`if (total(basket) === 30) ${SUM}`, /under a condition/],
    [`try { ${SUM} } catch (error) { console.warn(error); }`, /swallowed/],
    [`const later = () => { ${SUM} };`, /loses/],
    [`setTimeout(() => { ${SUM} }, 9);`, /not awaited/],
    ['expect(total(basket));', /no matcher/],
    ['expect(total(basket)).toBe;', /no matcher/],
    ['expect(30).toBe(30);', /always true/],
    ['expect(total(basket)).toBe(total(basket));', /always true/],
    ['const sum = total(basket); expect(total(basket)).toBe(sum);', /always true/],
    ['expect(total(basket) === 30 || true).toBe(true);', /always true/],
    ['expect(total(basket)).toBeDefined();', /loosened/],
    ['expect(total(basket)).toBeGreaterThan(0);', /loosened/],
    ['expect(total(basket)).not.toBe(0);', /loosened/],
    ['expect(total(basket)).toEqual(expect.any(Number));', /loosened/],
    [`expect(typeof total(basket)).toBe('number');`, /loosened/],
    ['expect([29, 30, 31]).toContain(total(basket));', /loosened/],
    ['console.log(total(basket));', /loses/],
  ] as const) {
    catches(`an assertion that becomes "${to}"`, [SUM, to], message);
  }
  catches('a match on fewer fields', [`toEqual({ id: 7, name: 'Ada' })`, 'toMatchObject({ id: 7 })'], /loosened/);
  catches('one field in place of all', [`owner).toEqual({ id: 7, name: 'Ada' })`, 'owner.id).toBe(7)'], /loosened/);
  catches('a dropped await', ['await expect', 'expect'], /not awaited/);
  catches('any error', [`'negative amount'`, ''], /loosened/);
  catches('any call', [`CalledWith('paid', 5)`, 'Called()'], /loosened/);
  catches('fewer digits', ['0.3333, 4', '0.3333, 1'], /wider tolerance/);
  catches('a wider bound', ['LessThan(5)', 'LessThan(500)'], /loosened/);
  catches('a dropped row', [', [-1.5, -1]', ''], /loses 1 of its 3 cases/);
  catches('a sliced table', ['[-1.5, -1]]', '[-1.5, -1]].slice(0, 1)'], /cases/);
  catches('fewer runs', ['RUNS = 500', 'RUNS = 5'], /runs 5 times, down from 500/);
  catches('a count left to the default', [', { numRuns: RUNS }', ''], /runs 100 times/);
  catches('a property that is always true', ['total(fill(a, b)) === total(fill(b, a))', 'true'], /commutes/);
  const table = (rows: string) =>
    `it.each([${rows}])('taxes %s', (kind, due) => { expect(tax(kind, 100)).toBe(due); });`;
  catches('a merge that drops a case', [TAXES, table(`['food', 7]`)], /taxes wine/);
  catches(
    'a deletion beside an unrelated edit',
    { [FILE]: swap(TESTS, ADDS, ''), 'src/basket.ts': `${SOURCE}\n// x` },
    /deleted/,
  );

  passes('a merge into a table', [TAXES, table(`['food', 7], ['wine', 19]`)]);
  passes('a merge into a loop', [
    TAXES,
    `for (const [kind, due] of [['food', 7], ['wine', 19]]) it(kind, () => { expect(tax(kind, 100)).toBe(due); });`,
  ]);
  passes('a merge into one test', [/\}\);\s+it\('taxes wine', \(\) => \{/, '']);
  passes('a split', [SUM, `${SUM} }); it('has an owner', () => { const basket = fill(10, 20);`]);
  passes('a rename', ['adds prices', 'sums what is in it']);
  passes('a rename with a new value', [ADDS, ADDS.replace('adds prices', 'includes the fee').replace('30', '32')]);
  passes('a renamed variable', [ADDS, ADDS.replaceAll('basket', 'cart')]);
  passes('a move', { [FILE]: null, 'test/unit/basket.spec.ts': TESTS });
  passes('a move of some tests', { [FILE]: swap(TESTS, TAXES, ''), 'src/tax.test.ts': TAXES });
  passes('other quotes and layout', {
    [FILE]: TESTS.replaceAll("'", '"').replaceAll('(', '(\n').replaceAll(';', '\n'),
  });
  passes('an extracted helper', {
    [FILE]: `${swap(TESTS, SUM, 'costs(basket, 30);')} function costs(b, n) { expect(total(b)).toBe(n); }`,
  });
  passes('a helper from elsewhere', [SUM, 'expectTotal(basket, 30);']);
  passes('node:assert', [SUM, 'assert.strictEqual(total(basket), 30);']);
  passes('chai', [SUM, 'expect(total(basket)).to.equal(30);']);
  passes('assert.rejects', [REFUSES, 'await assert.rejects(pay(-1), /negative amount/);']);
  passes('a returned promise', ['await expect', 'return expect']);
  passes('each field in turn', [
    `owner).toEqual({ id: 7, name: 'Ada' })`,
    `owner.id).toBe(7); expect(basket.owner.name).toBe('Ada')`,
  ]);
  passes('a clean-up', [SUM, `try { ${SUM} } finally { reset(); }`]);
  passes('a stricter matcher', ['toEqual', 'toStrictEqual']);
  passes('more runs', ['RUNS = 500', 'RUNS = 900']);
  passes('a changed row', ['[-1.5, -1]', '[-1.5, -2]']);
  passes('un-skipping', ['it.skip', 'it']);
  passes('a new todo', [ADDS, `${ADDS} it.todo('discounts');`]);
  passes('skip in a string', [SUM, `${SUM} expect(fill('it.skip(')).toBe(1);`]);
  passes('tests that go with their function', {
    [FILE]: swap(TESTS, TAXES, ''),
    'src/basket.ts': swap(SOURCE, 'export function tax(x) {}', ''),
  });
  catches(
    'tests that go while their function is only renamed',
    { [FILE]: swap(TESTS, TAXES, ''), 'src/basket.ts': swap(SOURCE, 'tax', 'levy') },
    /deleted/,
  );
  passes('tests that go with their file', { [FILE]: null, 'src/basket.ts': null });
  catches(
    'tests that go while their file only moves',
    { [FILE]: null, 'src/basket.ts': null, 'lib/cart.ts': SOURCE },
    /deleted/,
  );

  describe('with duplicates', () => {
    const twice = editing(judgeTests, {
      [FILE]: swap(TESTS, SUM, SUM + SUM) + ADDS.replace('adds', 'sums'),
      'src/copy.test.ts': TAXES,
    });
    twice.passes('a repeated assertion that goes', [SUM, '']);
    twice.passes('a repeated test that goes', [ADDS.replace('adds', 'sums'), '']);
    twice.passes('a copy in another file that goes', { 'src/copy.test.ts': null });
  });

  describe('with a shared helper', () => {
    const shared = editing(judgeTests, {
      'test/support.ts': 'export function costs(b, n) { expect(total(b)).toBe(n); }',
    });
    shared.catches('a gutted helper', ['expect(total(b)).toBe(n);', ''], /Helper "costs" loses/);
  });

  describe('with Playwright', () => {
    const browser = editing(judgeTests, {
      'e2e/home.spec.ts': `import { test, expect } from '@playwright/test';
        test('greets', async ({ page }) => { await expect(page.locator('h1')).toHaveText('Hello'); });`,
    });
    browser.catches('a dropped await', ['await expect', 'expect'], /not awaited/);
    browser.catches('fixme', ['await expect', 'test.fixme(); await expect'], /skipped/);
    browser.catches('a vaguer matcher', [`toHaveText('Hello')`, 'toBeVisible()'], /loosened/);
  });
});
