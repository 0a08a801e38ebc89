import random
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from lexrubric import Document, Evidence
from lexrubric.review.database import FILE_NAME, Database
from lexrubric.review.places import find_places
from lexrubric.review.queue import Progress, Queue, View
from lexrubric.review.records import Added, Arrival, ConflictError, Item, NotFoundError, Sender, StorageError
from lexrubric.review.schema import MIGRATIONS
from lexrubric.review.store import Store


def concept(id, score, text="Rent"):
    return Item("concept", id, f"name {id}", f"urn:{id}", score, (Evidence("text", 0, 4, text),), "model 1", "terms 1")


def arrival(name, *scores, text="Rent is due.", **fields):
    suggestions = [concept(str(number), score, text[:200]) for number, score in enumerate(scores)]
    return Arrival(Document(text, text[:30], name, "en", **fields), suggestions, 0.4, max(scores, default=0))


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.fixture
def queue(store):
    return Queue(store.database)


def ids(queue, *view, **options):
    return [one.id for one in queue.listings(queue.keys(View(*view, **options)))]


def test_the_queue_puts_the_least_certain_first_and_the_finished_last(store, queue):
    store.add([arrival("sure", 0.99, 0.98), arrival("torn", 0.5, 0.45, 0.3), arrival("blank", 0.1)], "March")
    store.add([arrival("fair", 0.8, 0.1)], "April")
    assert ids(queue) == ["blank", "torn", "fair", "sure"]

    store.change(3, 0, "first", finished=True)
    assert ids(queue, "March") == ["torn", "sure", "blank"]
    assert ids(queue, "March", "open", "newest") == ["torn", "sure"]
    assert queue.progress() == [Progress("March", 3, 1, 0), Progress("April", 1, 0, 0)]


def test_a_search_reads_titles_and_numbers_whatever_their_case_and_accents(store, queue):
    store.add([arrival("a", text="Zones de pêche 2024/17", identifier="32024R0017"), arrival("b", text="Éther")], "x")
    assert ids(queue, words="PECHE zone") == ids(queue, words="32024r") == ids(queue, words="2024/17") == ["a"]
    assert ids(queue, words="pêche éther") == []
    assert ids(queue, order="title") == ["b", "a"]


def test_adding_a_document_again_changes_nothing(store):
    store.add([arrival("a", 0.9)], "March")
    decided = store.change(1, 0, "first", [(concept("0", 0.9), "accepted")])

    outcomes = store.add([arrival("a", 0.1), arrival("a", 0.1, text="Amended.")], "April")
    assert outcomes == [Added(1, "a", False, "March"), Added(2, "a~2", True, "April")]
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


def test_of_simultaneous_changes_to_one_item_exactly_one_is_saved(store, tmp_path):
    store.add([arrival("a", 0.9)], "March")

    def decide(number):
        with closing(Store(tmp_path)) as own:
            verdict = ("accepted", "rejected")[number % 2]
            try:
                own.change(1, 0, str(number), [(concept("0", 0.9), verdict)])
            except ConflictError:
                return None
            return verdict

    with ThreadPoolExecutor(8) as pool:
        agreed = list(filter(None, pool.map(decide, range(8))))
    (decision,) = store.case(1).history
    assert agreed == [decision.verdict] * 4


def test_decisions_on_different_items_merge_and_a_conflict_saves_nothing(store):
    store.add([arrival("a", 0.9, 0.8, 0.7)], "March")
    one, other, third = concept("0", 0.9), concept("1", 0.8), concept("2", 0.7)
    store.change(1, 0, "first", [(one, "rejected")])
    store.change(1, 0, "second", [(other, "accepted")])
    with pytest.raises(ConflictError, match="first rejected “name 0”"):
        store.change(1, 0, "second", [(third, "accepted"), (one, "accepted")])
    assert [decision.verdict for decision in store.case(1).history] == ["rejected", "accepted"]


def test_a_change_that_is_sent_again_is_saved_once(store):
    store.add([arrival("a", 0.9)], "March")
    for number, verdict in [(1, "accepted"), (1, "accepted"), (2, None), (1, "accepted")]:
        case = store.change(1, 0, "first", [(concept("0", 0.9), verdict)], sender=Sender("tab", number))
    assert [decision.verdict for decision in case.history] == ["accepted", None]


def test_a_finished_or_another_document_takes_no_change(store):
    store.add([arrival("a", 0.9)], "March")
    verdicts = [(concept("0", 0.9), "accepted")]
    with pytest.raises(NotFoundError):
        store.change(1, 0, "first", verdicts, sender=Sender(fingerprint="of another document"))
    store.change(1, 0, "first", finished=True)
    with pytest.raises(ConflictError, match="Reopen"):
        store.change(1, 1, "first", verdicts)
    with pytest.raises(ConflictError, match="not deleted"):
        store.erase(1, revision=0)
    assert store.change(1, 1, "first", verdicts, finished=False).accepted("concept")


def fill(store, chance, count, lengths):
    """Each document has its secret in every field."""
    texts = {key: f"secret{key:03}x " * chance.choice(lengths) for key in range(1, count + 1)}
    documents = [Document(text, text[: chance.randrange(200)], text[:10], "en") for text in texts.values()]
    store.add([Arrival(document, [], 0.4, 0.5) for document in documents], "March")
    return texts


@pytest.mark.parametrize(("seed", "lengths"), [(0, [1, 3, 10, 20]), (3, [1, 3, 20, 90, 400])])
def test_erasing_leaves_no_byte_of_a_document(store, queue, tmp_path, seed, lengths):
    """With these seeds rows move between pages, and without the filler they leave copies behind."""
    chance = random.Random(seed)
    texts = fill(store, chance, 150, lengths)
    for key in chance.sample(sorted(texts), 130):
        store.change(key, 0, "first", [(concept("0", 0.5, texts[key][:200]), "accepted")])
        store.erase(key)
        del texts[key]
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert set(map(int, re.findall(rb"secret(\d{3})x", stored))) == set(texts)
    with pytest.raises(NotFoundError):
        store.case(key)

    queue.erase_batch("March")
    assert b"secret" not in (tmp_path / FILE_NAME).read_bytes()
    assert store.add([arrival("new")], "April")[0].key == 151  # a page left open must not meet another document


def test_erasing_touches_only_the_pages_of_that_document(store, tmp_path):
    fill(store, random.Random(1), 300, [200])
    before = (tmp_path / FILE_NAME).read_bytes()
    store.erase(1)
    after = (tmp_path / FILE_NAME).read_bytes()
    changed = sum(before[at : at + 1024] != after[at : at + 1024] for at in range(0, len(before), 1024))
    assert changed < 40 and len(before) > 1000 * 1024


def test_a_full_disk_is_not_called_damage(store):
    with store.database.transaction() as database:
        database.execute("PRAGMA max_page_count = 1")  # as many as it has
    with pytest.raises(StorageError, match="free space") as refusal:
        store.add([arrival("a", text="Rent is due. " * 1000)], "March")
    assert refusal.value.code == "unwritable" and "backup" not in str(refusal.value)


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
        assert store.document(1) == Document("Rent is due.", "Rent", "a", "en")
        listing = store.case(1).listing
        assert (listing.batch, listing.certainty, listing.revision, listing.changed_by) == ("March", 0.9474, 1, "first")
        assert store.find(store.document(1)) == Added(1, "a", False, "March")
        assert store.change(1, 1, "second", [(concept("0", 0.9), "rejected")]).accepted("concept") == []
        store.erase(1)
    assert version(first_version) == len(MIGRATIONS)
    assert b"Rent" not in first_version.read_bytes()


def test_migrating_tells_namesakes_apart_and_reuses_no_key(first_version):
    with closing(sqlite3.connect(first_version)) as connection, connection:
        for key in (2, 3):
            connection.execute(f"INSERT INTO documents VALUES ({key}, '{key}', 'a', '', 'en', 'x', 0, 0, 0, 0, NULL)")
        connection.execute("INSERT INTO contents VALUES (2, NULL, NULL, '[]', '[]', 'Another text.')")
        connection.execute("DELETE FROM documents WHERE key = 3")
    with closing(Store(first_version.parent)) as store:
        store.add([arrival("a", text="A third text.")], "x")
        assert ids(Queue(store.database), order="oldest") == ["a", "a~2", "a~4"]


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
