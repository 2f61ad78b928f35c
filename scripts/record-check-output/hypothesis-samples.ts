// Each property fails only while `bug.py` is broken, and only for a value that came through exactly.
import type { PropertySample } from './sample';

const BUG = `import dataclasses, enum

class Floor(enum.Enum):
    TOP = 1

@dataclasses.dataclass
class Room:
    name: str
    floor: Floor

def copes(is_odd):
    return not is_odd
`;

const OPENING = String.raw`import math
import unittest
from datetime import datetime, timezone
from decimal import Decimal

from hypothesis import assume, example, given, note, settings, strategies as st

from bug import Floor, Room, copes

settings.register_profile("steady", derandomize=True, database=None, deadline=None)
settings.load_profile("steady")
TEXT = "it's \"q\" \\ \n {x} é 日本 😀 \u2028\x9bm # )"
ODD = [-0.0, -math.inf, 2**70, b"\xff", {(1,): {2}}, frozenset(), Decimal("1.10"), complex(-0.0, 1), None]
`;

const METHODS = `

class TestRooms(unittest.TestCase):
    def setUp(self):
        self.limit = 7

    @settings(max_examples=200)
    @example(0)
    @given(st.integers())
    def test_positional(self, n):
        """Has a docstring."""
        assume(n % 2 == 0)
        note(f"n is {n}")
        self.assertTrue(copes(n > self.limit))  # Stays here.

    # Belongs to the next.
    @given(when=st.datetimes(timezones=st.just(timezone.utc)), rooms=st.lists(st.builds(Room), min_size=4))
    def test_keywords(self, when: datetime, rooms) -> None:
        for room in rooms:
            assert copes(isinstance(when, datetime) and room == Room("", Floor.TOP))

    @given(st.just(ODD), st.just(TEXT), st.just(math.nan))
    def test_values(self, odd, text, nan):
        assert copes(repr(odd) == repr(ODD) and text == TEXT and nan != nan)

    @given(st.booleans())
    def test_fails_in_two_ways(self, flag):
        if flag and not copes(True):
            raise ValueError("flag")
        assert copes(True)

    @given(st.data())
    def test_has_no_way_back(self, data):
        assert copes(data.draw(st.integers()) > 3)
`;

const FUNCTIONS = `

import pytest

@pytest.fixture(scope="module")
def limit():
    return 4


@pytest.mark.parametrize("step", [1])
@given(st.lists(st.integers()), st.fractions())
def test_fixture(limit, step, numbers, part):
    assert copes(len(numbers) * step > limit)


@given(...)
def test_inferred(name: str, count: int): assert copes(name != "")
`;

const repair = { 'bug.py': BUG.replace('not is_odd', 'True') };

export const HYPOTHESIS_SAMPLES: PropertySample[] = [
  {
    files: { 'bug.py': BUG, 'test_rooms.py': OPENING + METHODS + FUNCTIONS },
    runs: {
      'property-pytest': 'pytest -p no:cacheprovider',
      'property-pytest-junit': 'pytest -p no:cacheprovider --junitxml=out.xml >/dev/null || { cat out.xml; false; }',
      'property-pytest-older': 'older-pytest -q --tb=short -p no:cacheprovider',
    },
    repair,
  },
  {
    files: { 'bug.py': BUG, 'test_rooms.py': OPENING + METHODS },
    runs: { 'property-unittest': 'python -m unittest' },
    repair,
  },
];
