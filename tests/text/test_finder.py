import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrubric.text.finder import Finder

PATTERNS = [r"abs?\b", "a b", "ba+", "ša(?<! ..)"]  # š and a fall into one bucket


@given(st.text("abs š", max_size=30), st.integers(0, 10), st.integers(0, 35))
def test_it_finds_what_re_finds(text, start, end):
    expected = [found.span() for found in re.compile("|".join(PATTERNS)).finditer(text, start, end)]
    assert [found.span() for found in Finder(PATTERNS).finditer(text, start, end)] == expected


@pytest.mark.parametrize("pattern", ["[Aa]ct", "a?b"])
def test_a_pattern_without_a_sure_opening_is_refused(pattern):
    with pytest.raises(ValueError, match="must open"):
        Finder([pattern])
