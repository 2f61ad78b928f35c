import type { Sample } from './sample';

const TESTS = `import pytest
from shop.price import parse, total

def test_adds_prices():
    print("shop/price.py:2: only a log line")
    assert total([1, 2]) == 3

class TestReceipt:
    def test_lists_the_total(self):
        assert {"total": total([]), "unit": "EUR"} == {"total": 0, "unit": "EUR"}

@pytest.mark.parametrize("text", ["a - b"])
def test_parses_a_price(text):
    parse(text)

@pytest.fixture
def database():
    raise RuntimeError("no database")

def test_stores(database):
    pass

def test_has_an_owner():
    assert object() is None

def test_passes():
    import warnings; warnings.warn("an old call", DeprecationWarning)
`;

const UNITS = `import unittest
from shop.price import parse, total

class CartTest(unittest.TestCase):
    def test_adds_prices(self):
        "Has a docstring."
        self.assertEqual(total([1, 2]), 3)

    def test_parses_a_price(self):
        with self.subTest(text="abc"):
            parse("abc")
`;

export const PYTHON_SAMPLES: Sample[] = [
  {
    files: {
      'pytest.ini': '[pytest]\npythonpath = .\ntestpaths = tests\n',
      'ruff.toml': '[lint]\nselect = ["E", "F"]\n',
      'shop/__init__.py': '',
      'shop/price.py':
        'def total(prices):\n    return sum(prices, 1)\n\ndef parse(text):\n    raise ValueError("not a price: " + text)\n',
      'shop/messy.py':
        'import os\n\n\ndef name(count: int) -> str:\n    print(missing)\n    return count\n\n\nreveal_type(name)  # noqa: F821\n',
      'tests/test_cart.py': TESTS,
      'broken/test_import.py': '# The module is missing.\nimport shop.gone\n',
      'broken/test_syntax.py': '# The line below does not parse.\ndef test(:\n',
      'units/__init__.py': '',
      'units/test_cart.py': UNITS,
      'units/test_import.py': '# The module is missing.\nimport shop.gone\n',
      'setup/conftest.py': '# The module is missing.\nimport shop.gone\n',
    },
    runs: {
      pytest: 'pytest',
      'pytest-quiet': 'pytest -q',
      'pytest-short': 'pytest --tb=short --color=yes',
      'pytest-native': 'pytest --tb=native',
      'pytest-no-traceback': 'pytest -q --tb=no',
      'pytest-junit': 'pytest --junitxml=out.xml >/dev/null; cat out.xml; false',
      'pytest-load': 'pytest broken',
      'pytest-conftest': 'pytest setup',
      'pytest-none': 'pytest -q shop',
      'pytest-deselected': 'pytest -q -k nothing',
      unittest: 'python -m unittest discover -s units -t .',
      'unittest-verbose': 'cd units && PYTHONPATH=.. python -m unittest -v',
      ruff: 'ruff check shop',
      'ruff-concise': 'ruff check --output-format=concise shop',
      'ruff-syntax': 'ruff check broken/test_syntax.py',
      'ruff-format': 'ruff format --check shop',
      'ruff-sarif': 'ruff check --output-format=sarif shop',
      mypy: 'mypy shop',
      'mypy-pretty': 'mypy --pretty --show-column-numbers --show-error-end shop',
      'several-python': 'ruff check shop; mypy shop; pytest -q -k adds',
    },
  },
];
