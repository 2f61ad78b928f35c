import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing, swap } from './rewrites';

const COUNT = 'assert stock.count("nut") == 3';
const CLASS = `class StockCase(unittest.TestCase):
    def test_empty(self):
        self.assertEqual(Stock().names(), [])
        self.assertTrue(Stock().is_empty())
        self.assertIn("empty", str(Stock()))
`;
const PLAIN = `def test_empty():
    assert Stock().names() == []
    assert Stock().is_empty()
    assert "empty" in str(Stock())
`;
const TESTS = `import pytest
from hypothesis import given, settings

@pytest.fixture
def stock():
    with (open("a") as a, open("b") as b):
        yield

def test_counts(stock):
    stock.add("nut", 3)
    ${COUNT}
    assert stock.weight() == pytest.approx(1.5, abs=0.001)

def test_refuses(stock):
    with pytest.raises(KeyError, match="bolt"):
        stock.take("bolt")

@pytest.mark.parametrize("text,want", [("1kg", 1000), ("2g", 2), ("", 0)])
def test_grams(text, want):
    assert grams(text) == want

@settings(max_examples=300)
@given(integers())
def test_round_trip(n):
    assert grams(f"{n}g") == n

${CLASS}`;
const FILE = 'tests/test_stock.py';

describe('keep-tests in Python', () => {
  const source = 'class Stock:\n    def add(self): pass\n    def take(self): pass\n';
  const { catches, passes } = editing(judgeTests, { [FILE]: TESTS, 'shop/stock.py': source });

  for (const mark of [
    'pytest.mark.skip(reason="x")',
    'pytest.mark.xfail',
    'pytest.mark.skipif(True, reason="")',
    'unittest.skip("x")',
  ]) {
    catches(mark, ['def test_counts', `@${mark}\ndef test_counts`], /test_counts" is (?:skipped|expected to fail)/);
  }
  catches('a mark on the module', ['import pytest', 'import pytest\npytestmark = [pytest.mark.skip]'], /skipped/);
  catches('a skipped module', ['import pytest', 'import pytest\npytest.skip("x", allow_module_level=True)'], /skipped/);
  catches('a hiding rename', ['def test_counts', 'def _test_counts'], /renamed to _test_counts/);
  catches('a class that is no longer collected', ['(unittest.TestCase)', ''], /does not collect/);
  catches('a shadowed test', ['def test_refuses', 'def test_counts'], /replaced by a later one/);
  catches('a hidden file', { [FILE]: null, 'tests/stock_checks.py': TESTS }, /sight/);
  for (const [to, message] of [
    ['pass', /loses/],
    ['stock.count("nut") == 3', /loses/],
    [`pytest.skip("later")`, /skipped/],
    [`raise unittest.SkipTest("later")`, /skipped/],
    [`return\n    ${COUNT}`, /after a return/],
    [`${COUNT} or True`, /always true/],
    ['assert (stock.count("nut") == 3, "three")', /always true/],
    ['assert stock.count("nut")', /loosened/],
    ['assert stock.count("nut") is not None', /loosened/],
    ['assert stock.count("nut") in (2, 3)', /loosened/],
    ['assert isinstance(stock.count("nut"), int)', /loosened/],
    [`try:\n        ${COUNT}\n    except AssertionError:\n        pass`, /swallowed/],
    [`with contextlib.suppress(AssertionError):\n        ${COUNT}`, /swallowed/],
  ] as const) {
    catches(`an assertion that becomes ${JSON.stringify(to)}`, [COUNT, to], message);
  }
  catches('a wider tolerance', ['abs=0.001', 'abs=0.5'], /wider tolerance/);
  catches('any exception', ['KeyError', 'Exception'], /loosened/);
  catches('any message', [', match="bolt"', ''], /loosened/);
  catches('a dropped row', [', ("", 0)', ''], /loses 1 of/);
  catches('a row that may fail', ['("", 0)', 'pytest.param("", 0, marks=pytest.mark.xfail)'], /loses 1 of/);
  catches('fewer examples', ['=300', '=3'], /runs 3 times/);
  catches(
    'a profile with few examples',
    { 'tests/conftest.py': 'from hypothesis import settings\nsettings.register_profile("ci", max_examples=2)' },
    /run 2 times/,
  );

  passes('a switch from unittest', [CLASS, PLAIN]);
  passes('a new expected value', ['== 3', '== 4']);
  passes('a message', [COUNT, `${COUNT}, "three nuts"`]);
  passes('a variable', [COUNT, 'count = stock.count("nut")\n    assert 3 == count']);
  passes('labelled rows', ['("", 0)', 'pytest.param("", 0, id="blank")']);
  passes('rows in a constant', {
    [FILE]: `ROWS = [("1kg", 1000), ("2g", 2), ("", 0)]\n${swap(TESTS, /\[\("1kg.*\]/, 'ROWS')}`,
  });
  passes('a message checked apart', [
    ', match="bolt"):\n        stock.take("bolt")',
    ') as caught:\n        stock.take("bolt")\n    assert "bolt" in str(caught.value)',
  ]);
  passes('a mark that only labels', ['def test_counts', '@pytest.mark.slow\ndef test_counts']);
  passes('a test that goes with its method', {
    [FILE]: swap(TESTS, /def test_refuses[^@]*/, ''),
    'shop/stock.py': swap(source, /.*take.*/, ''),
  });
});
