import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from lexrubric import Document, Evidence
from lexrubric.review.database import MIGRATIONS, Database
from lexrubric.review.places import find_places
from lexrubric.review.records import ConflictError, Item, NotFoundError, Progress, StorageError
from lexrubric.review.store import FILE_NAME, Arrival, Store


def concept(id, score, text="Rent"):
    return Item("concept", id, f"name {id}", f"urn:{id}", score, (Evidence("text", 0, 4, text),), "model 1", "terms 1")


def arrival(name, *scores, text="Rent is due."):
    suggestions = [concept(str(number), score, text[:200]) for number, score in enumerate(scores)]
    return Arrival(Document(text, text[:30], name, "en"), suggestions, 0.4)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


def test_the_queue_puts_the_least_certain_first_and_the_finished_last(store):
    store.add([arrival("sure", 0.99, 0.98), arrival("torn", 0.5, 0.45, 0.3), arrival("blank", 0.1)], "March")
    store.add([arrival("fair", 0.8, 0.1)], "April")
    assert [one.id for one in store.queue()] == ["blank", "torn", "fair", "sure"]

    store.change(3, 0, "first", finished=True)
    assert [one.id for one in store.queue("March")] == ["torn", "sure", "blank"]
    assert [one.id for one in store.queue(offset=1, limit=1)] == ["fair"]
    assert store.progress() == [Progress("March", 3, 1), Progress("April", 1, 0)]


def test_adding_a_document_again_changes_nothing(store):
    store.add([arrival("a", 0.9)], "March")
    decided = store.change(1, 0, "first", [(concept("0", 0.9), "accepted")])

    assert store.add([arrival("a", 0.1), arrival("a", 0.1, text="Amended.")], "April") == [(1, False), (2, True)]
    assert store.case(1) == decided


def test_the_latest_decision_stands_and_all_are_remembered(store):
    store.add([arrival("a", 0.9, 0.8)], "March")
    one, other = concept("0", 0.9), concept("1", 0.8)
    store.change(1, 0, "first", [(one, "rejected"), (other, "accepted")])
    case = store.change(1, 1, "second", [(one, "accepted"), (other, None)])

    assert case.accepted("concept") == [one]
    assert [(decision.reviewer, decision.verdict) for decision in case.history] == [
        ("first", "rejected"),
        ("first", "accepted"),
        ("second", "accepted"),
        ("second", None),
    ]


def test_of_simultaneous_changes_exactly_one_is_saved(store, tmp_path):
    store.add([arrival("a", 0.9)], "March")

    def decide(reviewer):
        with closing(Store(tmp_path)) as own:
            try:
                return own.change(1, 0, reviewer, [(concept("0", 0.9), "accepted")]).listing.changed_by
            except ConflictError:
                return None

    with ThreadPoolExecutor(8) as pool:
        winners = list(filter(None, pool.map(decide, "abcdefgh")))
    assert [decision.reviewer for decision in store.case(1).history] == winners
    assert len(winners) == 1


def test_erasing_leaves_no_byte_of_a_document(store, tmp_path):
    chance = random.Random(1)
    texts = {key: f"secret{key:03}x " * chance.choice([3, 20, 90, 2000]) for key in range(1, 41)}
    store.add([arrival(text[:10], 0.5, text=text) for text in texts.values()], "March")
    for key in chance.sample(sorted(texts), 25):
        store.change(key, 0, "first", [(concept("0", 0.5, texts[key][:200]), "accepted")])
        store.erase(key)
        del texts[key]
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert {key for key in range(1, 41) if b"secret%03d" % key in stored} == set(texts)
    with pytest.raises(NotFoundError):
        store.case(key)

    store.erase_batch("March")
    assert b"secret" not in (tmp_path / FILE_NAME).read_bytes()
    assert store.add([arrival("new")], "April") == [(41, True)]  # a page left open must not meet another document


def test_a_new_catchphrase_is_found_as_whole_words():
    document = Document("Current rent. The standard\nRent, and standard rent (net).", "Of leases")

    assert [place.text for place in find_places(document, "rent")] == ["rent", "Rent", "rent"]
    assert [place.start for place in find_places(document, "standard rent", near=36)] == [37, 18]
    assert find_places(document, "leases") == (Evidence("title", 3, 9, "leases"),)
    assert find_places(document, "(.*)") == ()


@pytest.fixture
def first_version(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    return tmp_path / FILE_NAME


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_a_database_of_the_first_version_opens(first_version):
    with closing(Store(first_version.parent)) as store:
        assert store.case(1).accepted("concept") == [concept("0", 0.9)]
        assert store.document(1).text == "Rent is due."
    assert version(first_version) == len(MIGRATIONS)


def test_a_migration_runs_once_and_keeps_the_data(first_version):
    later = [*MIGRATIONS, ["ALTER TABLE decisions ADD COLUMN remark TEXT DEFAULT 'none'"]]
    for _ in range(2):
        with closing(Database(first_version, later)) as database, database.transaction() as connection:
            assert connection.execute("SELECT reviewer, remark FROM decisions").fetchall() == [("first", "none")]

    with pytest.raises(StorageError, match="Upgrade lexrubric"):
        Store(first_version.parent)


def test_a_migration_that_fails_changes_nothing(first_version):
    before = first_version.read_bytes()
    with pytest.raises(StorageError):
        Database(first_version, [*MIGRATIONS, ["DROP TABLE decisions"], ["not a statement"]])
    assert first_version.read_bytes() == before


def test_other_files_are_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("CREATE TABLE loans (book)")
    with pytest.raises(StorageError, match="another program"):
        Store(tmp_path)

    shutil.copy(__file__, tmp_path / FILE_NAME)
    with pytest.raises(StorageError, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == Path(__file__).read_bytes()
