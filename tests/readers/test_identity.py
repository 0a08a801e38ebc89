"""Records with no id keep the one that they were first stored under, however their file is edited."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrubric.readers import read_all_bytes
from lexrubric.readers.corpora.identity import Recogniser, is_line_id

CASES = [" ".join(f"w{case}x{word}" for word in range(60)) for case in range(6)]


def stored_after(store, texts):
    records = read_all_bytes("\n".join(["text", *texts]).encode(), "cases.csv")
    recogniser = Recogniser({id: record.text for id, record in store.items()}, store.__getitem__, store)
    known = [*filter(None, (recogniser.add(record, record.text) for record in records)), *recogniser.finish()]
    kept = {id: record for id, record in store.items() if id not in recogniser.copies()}
    return kept | {record.id: record for record in known}


def texts(store):
    return {id: record.text for id, record in store.items()}


@given(st.lists(st.integers(0, 5), unique=True, min_size=1), st.sets(st.integers(0, 5)))
def test_rows_deleted_inserted_moved_and_edited_are_each_held_once(order, edited):
    first = stored_after({}, CASES[:4])
    second = stored_after(
        first, [CASES[case].replace("x7 ", "y ") if case in edited else CASES[case] for case in order]
    )
    held = {id: record.text.split()[0] for id, record in second.items()}

    assert len(set(held.values())) == len(held)
    assert set(held.values()) >= {f"w{case}x0" for case in order}
    assert all(held[id] == record.text.split()[0] for id, record in first.items() if record.text[1] in map(str, order))


def test_a_row_that_is_rewritten_in_its_place_replaces_the_old_one():
    store = stored_after(stored_after({}, CASES[:3]), [CASES[0], CASES[5], CASES[2]])
    assert texts(store) == {"cases.csv:2": CASES[0], "cases.csv:3": CASES[5], "cases.csv:4": CASES[2]}


def test_a_file_of_new_records_under_an_old_name_loses_none():
    store = stored_after(stored_after({}, CASES[:1]), CASES[1:2])
    assert texts(store) == {"cases.csv:2": CASES[0], "cases.csv:2~2": CASES[1]}


def test_a_record_that_is_already_held_twice_is_held_once_again():
    assert texts(stored_after(stored_after({}, [CASES[0]] * 2), CASES[:1])) == {"cases.csv:2": CASES[0]}


@pytest.mark.parametrize(
    ("id", "source", "answer"),
    [
        ("data/cases.csv:3", "data/cases.csv", True),
        ("cases.xlsx:2031:3~2", "/home/a/cases.xlsx", True),
        ("ECLI:EU:C:2020:3", "cases.csv", False),
        ("cases.csv", "cases.csv", False),
    ],
)
def test_which_ids_name_a_line(id, source, answer):
    assert is_line_id(id, source) == answer
