import os
import random
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import write_corpus

from lexrubric.api import precedents
from lexrubric.api.precedents import open_index, remove_from_index, similar
from lexrubric.document import Document
from lexrubric.errors import ModelError, UsageError
from lexrubric.precedents import writer
from lexrubric.precedents.catalogue import pack_text
from lexrubric.text.analyzer import Analyzer

MARLOW = "marlow-v-quayside"


def index(inputs, folder, **options):
    return precedents.index(inputs, folder, text_only=True, **options)


def counts(done):
    return done.added, done.updated, done.unchanged, len(done.failures)


def made_up(id, seed):
    return Document(" ".join(random.Random(seed).choices([f"w{number}" for number in range(60)], k=40)), id=id)


def test_running_again_adds_and_updates(tmp_path, monkeypatch):
    records = [{"id": "a", "text": "salvage of a tanker"}, {"id": "b", "text": "a forged will"}]
    assert counts(index(write_corpus(tmp_path / "c.jsonl", records), tmp_path / "index")) == (2, 0, 0, 0)
    opened = open_index(tmp_path / "index")

    write_corpus(tmp_path / "c.jsonl", [{"id": "c", "text": "bail"}, records[1], {"id": "a", "text": "towage fees"}])
    monkeypatch.chdir(tmp_path)

    assert counts(index("c.jsonl", "index")) == (1, 1, 1, 0)
    assert (len(opened), opened.document("a").text) == (3, "towage fees")
    assert similar("salvage", opened) == []
    assert [match.id for match in similar("towage", opened)] == ["a"]


def test_a_document_from_another_source_is_not_replaced_unasked(tmp_path):
    for court, text in (("north", "salvage of a tanker"), ("south", "a forged will")):
        (tmp_path / court).mkdir()
        (tmp_path / court / "1.txt").write_text(text)
    index(tmp_path / "north", tmp_path / "index")

    (failure,) = index(tmp_path / "south", tmp_path / "index").failures
    assert "north" in failure.cause and "--replace" in failure.cause
    assert "salvage" in open_index(tmp_path / "index").document("1.txt").text
    assert counts(index(tmp_path / "south", tmp_path / "index", replace=True)) == (0, 1, 0, 0)
    assert "forged" in open_index(tmp_path / "index").document("1.txt").text


def test_two_texts_from_standard_input_are_not_one_source(tmp_path):
    index(Document("salvage", id="-", source="standard input"), tmp_path)

    assert counts(index(Document("bail", id="-", source="standard input"), tmp_path)) == (0, 0, 0, 1)


def test_of_two_documents_with_one_id_the_first_is_kept(tmp_path):
    corpus = write_corpus(tmp_path / "c.jsonl", [{"id": "a", "text": "salvage"}, {"id": "a", "text": "bail"}])
    (failure,) = index(corpus, tmp_path / "index").failures

    assert "line 2" in failure.source and "line 1" in failure.cause
    assert open_index(tmp_path / "index").document("a").text == "salvage"


def test_file_names_that_are_not_utf_8_stay_apart_and_can_be_updated(tmp_path):
    names = ["caf\udce9.txt", "caf\udce8.txt"]
    first, second = (replace(made_up(name, seed), source=name) for seed, name in enumerate(names))

    assert counts(index([first, second], tmp_path)) == (2, 0, 0, 0)
    assert counts(index([first, replace(second, text="bail")], tmp_path)) == (0, 1, 1, 0)
    assert remove_from_index(first.id, tmp_path) == 1
    assert open_index(tmp_path).document(second.id).text == "bail"


def test_an_index_may_lie_in_the_folder_that_it_indexes(tmp_path):
    (tmp_path / "a.txt").write_text("salvage of a tanker")
    index(tmp_path, tmp_path / "index")

    assert counts(index(tmp_path, tmp_path / "index")) == (0, 0, 1, 0)


@pytest.mark.parametrize("how", ["remove", "update"])
def test_a_removed_text_is_erased(folder, cases, how):
    case = cases[MARLOW]
    windfall = np.uint32(Analyzer.current().tokenize(["windfall"], "en").words[0]).tobytes()
    traces = [pack_text(case.text)[20:60], b"Quayside Estates", b"arrears of rent", windfall]

    def left():
        return [trace for trace in traces if any(trace in path.read_bytes() for path in folder.iterdir())]

    assert left() == traces
    if how == "remove":
        remove_from_index(MARLOW, folder)
    else:
        index(replace(case, text="Withheld.", title="", catchphrases=()), folder)
    assert left() == []


def test_removing_an_unknown_id_removes_nothing(folder, cases):
    with pytest.raises(UsageError, match="no document 'typo'"):
        remove_from_index([MARLOW, "typo"], folder)
    assert len(open_index(folder)) == 4
    assert remove_from_index(list(cases), folder) == 4
    assert similar("eviction", folder) == []


@settings(max_examples=15)
@given(st.lists(st.dictionaries(st.sampled_from("abcdefgh"), st.none() | st.integers(0, 99)), min_size=1, max_size=4))
def test_any_history_ranks_as_a_fresh_index_does(tmp_path_factory, steps):
    folder, fresh, held = tmp_path_factory.mktemp("changed"), tmp_path_factory.mktemp("fresh"), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "SEGMENT_POSTINGS", 200)
        for step in steps:
            added = {id: made_up(id, seed) for id, seed in step.items() if seed is not None}
            index(added.values(), folder)
            remove_from_index([id for id in held if step.get(id, 0) is None], folder)
            held = {id: document for id, document in (held | added).items() if step.get(id, 0) is not None}
    index(held.values(), fresh)
    changed, rebuilt = ({m.id: m.score for m in similar(made_up("q", 100), one, limit=10)} for one in (folder, fresh))

    assert changed == pytest.approx(rebuilt, abs=1e-5) and changed.keys() == held.keys()
    assert len(list(folder.glob("*.postings"))) == len(open_index(folder).snapshot().segments)


def test_many_small_runs_make_few_segments_and_jobs_change_nothing(tmp_path, monkeypatch):
    documents = [made_up(str(seed), seed) for seed in range(300)]
    for document in documents[:12]:
        index(document, tmp_path / "slow")
    monkeypatch.setattr(writer, "SEGMENT_POSTINGS", 5000)
    index(documents, tmp_path / "one", jobs=1)
    index(documents, tmp_path / "three", jobs=3)

    assert [len(list((tmp_path / name).glob("*.postings"))) for name in ("slow", "one")] == [1, 3]
    one, three = [similar(made_up("q", -1000), tmp_path / name, limit=10) for name in ("one", "three")]
    assert one == three != []


KILLED = """
import os, sys
from lexrubric.api.precedents import index
from lexrubric.document import Document
from lexrubric.precedents import writer

@writer.contextmanager
def cut(folder, real=writer.catalogue):
    with real(folder) as database:
        yield database
        if database.total_changes:
            # More than SQLite's cache holds, so that the file itself is changed before the commit.
            database.execute("UPDATE texts SET text = zeroblob(2000000)")
            os._exit(9)

writer.catalogue = cut
index(Document("Withheld.", id=sys.argv[2]), sys.argv[1], replace=True, text_only=True)
"""


def test_a_writer_killed_in_its_transaction_leaves_the_index_whole(folder, draft):
    before = similar(draft, folder)

    assert subprocess.run([sys.executable, "-c", KILLED, folder, MARLOW]).returncode == 9
    assert len(list(folder.glob("*.postings"))) == 2 and (folder / "catalogue.sqlite-journal").exists()
    assert similar(draft, folder) == before
    assert counts(index(made_up("new", 1), folder)) == (1, 0, 0, 0)
    assert len(list(folder.glob("*.postings"))) == 1


def test_a_second_writer_is_refused_and_readers_are_not(folder, draft):
    with writer.locked(folder, create=False):
        with pytest.raises(UsageError, match="Another run is writing"):
            index(made_up("new", 1), folder)
        assert similar(draft, folder)[0].id == MARLOW


@pytest.mark.parametrize("pattern", ["*.postings", "catalogue.sqlite"])
@pytest.mark.parametrize("harm", ["deleted", "emptied", "cut", "zeroed", "scrambled"])
def test_a_damaged_index_is_named(folder, draft, pattern, harm):
    (path,) = folder.glob(pattern)
    size = path.stat().st_size
    if harm == "deleted":
        path.unlink()
    else:
        noise = path.read_bytes()[:200] + random.Random(0).randbytes(size - 200)
        path.write_bytes(
            {"emptied": b"", "cut": path.read_bytes()[: size // 2], "zeroed": bytes(size)}.get(harm, noise)
        )

    with pytest.raises(ModelError, match="is damaged"):
        similar(draft, folder)
    with pytest.raises(ModelError, match="is damaged"):
        index(made_up("new", 1), folder)


def test_one_flipped_bit_never_changes_a_result_silently(folder, draft):
    (path,) = folder.glob("*.postings")
    sound, expected, noticed = path.read_bytes(), similar(draft, folder), 0
    for at in range(0, len(sound), 131):
        with path.open("r+b") as file:  # Windows lets nobody truncate a file that is mapped
            file.write(sound[:at] + bytes([sound[at] ^ 64]) + sound[at + 1 :])
        try:
            assert similar(draft, folder) == expected
        except ModelError:
            noticed += 1
    assert noticed


def test_other_formats_and_other_folders_are_left_alone(folder, tmp_path, draft):
    moved = shutil.move(folder, tmp_path / "moved é #1")
    assert similar(draft, moved)[0].id == MARLOW
    with closing(sqlite3.connect(moved / "catalogue.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")

    with pytest.raises(ModelError, match=r"index format 3.*Upgrade lexrubric"):
        index(made_up("new", 1), moved)
    with pytest.raises(UsageError, match="holds other files"):
        index(made_up("new", 1), tmp_path)
    with pytest.raises(ModelError, match="no index"):
        remove_from_index("a", folder)
    assert not folder.exists()


@pytest.fixture
def old(tmp_path):
    """The file is never made again."""
    with zipfile.ZipFile(Path(__file__).with_name("version-1.zip")) as archive:
        archive.extractall(tmp_path / "old")
    return tmp_path / "old"


def test_an_index_of_the_first_format_is_searched_and_updated_like_a_new_one(folder, old, cases, draft):
    def found(where, **options):
        return [replace(match, score=round(match.score, 4)) for match in similar(draft, where, **options)]

    assert found(old) == found(folder) != []
    assert found(old, catchphrases="arrears") == found(folder, catchphrases="arrears") != []
    assert found(old, areas="land") == found(folder, areas="land") != []
    assert len(list(old.glob("*.postings"))) == 1
    assert counts(index([*cases.values(), made_up("new", 1)], old)) == (1, 0, 4, 0)


def test_an_index_of_the_first_format_that_cannot_be_changed_is_searched_as_it_is(old, cases, draft, caplog):
    before = (old / "catalogue.sqlite").read_bytes()
    with writer.locked(old, create=False):
        assert similar(draft, old, catchphrases="arrears")[0].id == MARLOW
        assert precedents.show(MARLOW, old).document.text == cases[MARLOW].text
    assert (old / "catalogue.sqlite").read_bytes() == before and "until it is upgraded" in caplog.text


def test_an_upgrade_that_is_interrupted_leaves_the_index_as_it_was(old, draft, monkeypatch):
    before = {path.name: path.read_bytes() for path in old.iterdir()}
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(writer, "link_documents", lambda _: 1 / 0)
        open_index(old)
    assert {path.name: path.read_bytes() for path in old.iterdir()} == before
    assert similar(draft, old)[0].id == MARLOW


def test_rows_without_ids_are_known_again_after_their_table_is_edited(tmp_path):
    texts = [made_up("", seed).text for seed in range(4)]

    def indexed(rows):
        (tmp_path / "cases.csv").write_text("title,text\n" + "".join(f"Case,{text}\n" for text in rows))
        return counts(index(tmp_path / "cases.csv", tmp_path / "index"))

    assert indexed(texts[:3]) == (3, 0, 0, 0)
    assert indexed(texts[1:3]) == (0, 0, 2, 0)
    assert indexed([texts[1], texts[3], texts[2] + " corrected"]) == (1, 1, 1, 0)
    opened = open_index(tmp_path / "index")
    held = [opened.document(id).text for id in opened.ids()]
    assert sorted(held) == sorted([texts[0], texts[1], texts[2] + " corrected", texts[3]])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
@pytest.mark.parametrize("exists", [False, True])
def test_an_index_is_its_owners_alone(tmp_path, exists):
    if exists:
        (tmp_path / "index").mkdir(0o755)
    index(made_up("a", 1), tmp_path / "index")
    index(made_up("b", 2), tmp_path / "index")
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "index", *(tmp_path / "index").iterdir())} == {0}


def test_no_removed_id_stays_in_the_catalogue(tmp_path):
    """With so many, in no order, SQLite moves rows between pages and leaves copies behind."""
    ids = [f"secret-{number:05}-{'x' * (number % 60)}" for number in random.Random(1).sample(range(99999), 1500)]
    index([Document("bail", id=id, lang="en") for id in ids], tmp_path)
    remove_from_index(ids[::2], tmp_path)
    stored = (tmp_path / "catalogue.sqlite").read_bytes()
    assert [id[:12].encode() in stored for id in ids] == [False, True] * 750
