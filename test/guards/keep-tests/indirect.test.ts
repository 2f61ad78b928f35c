import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing, swap } from './rewrites';

describe('keep-tests on the inputs of a property', () => {
  const js = editing(judgeTests, {
    'a.test.js': `import fc from 'fast-check';\nit('a', () => { fc.assert(fc.property(fc.integer({ min: 1 }), (n) => { expect(f(n)).toBe(n); })); });`,
  });
  js.catches('a constant', ['integer({ min: 1 })', 'constant(4)'], /left with 1 input/);
  js.catches('a tiny range', ['min: 1', 'min: 1, max: 3'], /left with 3 inputs/);
  js.catches('a precondition', ['expect', 'fc.pre(n !== 7); expect'], /discards/);
  js.passes('a wide range', ['min: 1', 'min: 1, max: 5000']);
  js.passes('a bound as a precondition', ['{ min: 1 }), (n) => {', '), (n) => { fc.pre(n > 0);']);

  const python = editing(judgeTests, {
    'test_a.py': 'from hypothesis import given\n@given(n=st.integers())\ndef test_a(n):\n  assert f(n) == n\n',
  });
  python.catches('a tiny range', ['integers()', 'integers(0, max_value=1)'], /left with 2 inputs/);
  python.catches('an assumption', ['assert', 'assume(n != 0)\n  assert'], /discards/);
  python.catches('examples only', ['@given', '@settings(phases=[Phase.explicit])\n@given'], /runs 0 times/);
  python.passes('no shrinking', ['@given', '@settings(phases=[Phase.explicit, Phase.generate])\n@given']);
});

describe('keep-tests on what tests depend on', () => {
  const conftest = editing(judgeTests, { 'conftest.py': '@pytest.fixture\ndef db():\n  return connect()\n' });
  const hook = (line: string) => ['@pytest', `def pytest_collection_modifyitems(items):\n  ${line}\n@pytest`] as const;
  conftest.catches(
    'a fixture that skips',
    ['return', 'if not up():\n    pytest.skip("down")\n  return'],
    /"db" now skips/,
  );
  conftest.catches('a filter', hook('items[:] = [t for t in items if "pay" not in t.name]'), /drops tests/);
  conftest.passes('a new fixture that skips', [
    '@pytest',
    '@pytest.fixture\ndef gpu():\n  pytest.skip("none")\n@pytest',
  ]);
  conftest.passes('a new order', hook('items[:] = [t for t in items if fast(t)] + [t for t in items if not fast(t)]'));

  const ini = editing(judgeTests, { 'pytest.ini': '[pytest]\nfilterwarnings =\n  error\n' });
  ini.catches('warnings that no longer fail', ['error', 'default'], /no longer fails/);
  ini.passes('one ignored warning', ['error', 'error\n  ignore::DeprecationWarning:boto']);

  const text = `import { vat } from './tax';\nit('a', () => { expect(vat(5)).toBe(1); });`;
  const copy = swap(text, /import.*/, 'const vat = (n) => n / 5;');
  const tax = editing(judgeTests, { 'tax.test.js': text, 'tax.js': 'export const vat = (n) => n / 5;' });
  tax.catches('a copy of the function under test', { 'tax.test.js': copy }, /vat, is replaced/);
  tax.passes('a function that moves into its test', { 'tax.test.js': copy, 'tax.js': '' });
  editing(judgeTests, { 'test_tax.py': 'from shop.tax import vat\ndef test_a():\n  assert vat(5) == 1\n' }).catches(
    'a stand-in in Python',
    [/from.*/, 'def vat(n):\n  return 1'],
    /vat, is replaced/,
  );
});
