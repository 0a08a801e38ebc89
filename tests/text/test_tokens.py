import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrubric.text import tokens as kinds
from lexrubric.text.citations import act_of_celex, cited_acts
from lexrubric.text.table import find, index_keys
from lexrubric.text.tokens import tokenize


def words(text):
    return tokenize([text]).words.tolist()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("policies taxes classes branches duties", "policy tax class branch duty"),
        ("ÉTÉ Straße ΝΟΜΟΣ", "e\u0301te\u0301 straße νόμος"),
        ("regu\u00adlation", "regulation"),
    ],
)
def test_spellings_of_a_word_hash_alike(one, other):
    assert words(one) == words(other)


def test_different_words_do_not():
    assert len(set(words("status statu basis basi class clas gas ga 5 50"))) == 10


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wrapped\nline", kinds.SPACE),
        ("third-country", kinds.HYPHEN),
        ("No. 5", kinds.PUNCTUATION),
        ("ends. Next", kinds.SENTENCE),
        ("ends.\r\nNext", kinds.PARAGRAPH),
    ],
)
def test_breaks(text, expected):
    assert tokenize([text]).breaks[1] == expected


@given(st.lists(st.text("ab Z9.\n-é", max_size=30), max_size=5))
def test_offsets_point_at_the_words_of_each_text(texts):
    tokens = tokenize(texts)
    for number, text in enumerate(texts):
        own, origin = slice(*tokens.bounds[number : number + 2]), tokens.origins[number]
        spans = zip(tokens.starts[own] - origin, tokens.ends[own] - origin, strict=True)
        assert [text[start:end] for start, end in spans] == re.findall(r"\w+", text)


@pytest.mark.parametrize(
    ("text", "celex"),
    [
        ("Regulation (EU) 2016/679", ["32016R0679"]),
        ("Regulation (EU) 2019/2020", ["32019R2020"]),
        ("règlement (CE) no 1234/2007", ["32007R1234"]),
        ("Regulation (EEC) No 2019/93", ["31993R2019"]),
        ("Richtlinie 95/46/EG und 2003/87/EG", ["31995L0046", "32003L0087"]),
        ("on 12/05/1999, at a ratio of 3/4", []),
    ],
)
def test_citations(text, celex):
    tokens = tokenize([text])
    acts = np.zeros(len(tokens.words), np.int64)
    cited_acts(tokens.codes, tokens.starts, tokens.ends, tokens.breaks, tokens.shapes, acts)
    assert acts[acts > 0].tolist() == [act_of_celex(number) for number in celex]


@given(st.sets(st.integers(0, 2**32 - 1), min_size=1))
def test_the_table_finds_its_keys_and_no_others(keys):
    absent, *present = keys
    table = index_keys(np.array(present))
    assert [find(table, key) for key in present] == list(range(len(present)))
    assert find(table, absent) == -1
