import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexrubric.caching import kept
from lexrubric.errors import UsageError
from lexrubric.locking import writing_file, writing_folder


@pytest.mark.parametrize("writing", [writing_file, writing_folder])
def test_writers_never_overlap_and_leave_no_lock_behind(tmp_path, writing):
    inside, crowds = [], []
    if writing is writing_folder:
        (tmp_path / "stored").mkdir()

    def write(_):
        try:
            with writing(tmp_path / "stored"):
                inside.append(1)
                time.sleep(0.0005)
                crowds.append(len(inside))
                inside.pop()
        except UsageError as error:
            return error.code

    with ThreadPoolExecutor(6) as pool:
        outcomes = set(pool.map(write, range(400)))
    assert outcomes == {None, "locked"}
    assert set(crowds) == {1}
    assert not list(tmp_path.rglob(".*"))


def test_a_writer_clears_away_what_a_killed_one_left_and_nothing_else(tmp_path):
    for name in ".a.zip.0a1b2c3d.tmp", ".b.zip.0a1b2c3d.tmp", ".a.zip.notes.tmp":
        (tmp_path / name).touch()
    with writing_file(tmp_path / "a.zip"):
        pass
    assert {path.name for path in tmp_path.iterdir()} == {".b.zip.0a1b2c3d.tmp", ".a.zip.notes.tmp"}


@pytest.mark.parametrize("writing", [writing_file, writing_folder])
def test_a_place_that_cannot_be_written_to_is_refused_at_once(tmp_path, writing):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match="Cannot write to") as refusal, writing(tmp_path / "file" / "stored"):
        pass
    assert refusal.value.code == "unwritable"


def test_threads_that_ask_at_once_build_one_value():
    built = []

    @kept()
    def build():
        built.append(object())
        time.sleep(0.05)
        return built[-1]

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(lambda _: build(), range(16))) == {built[0]}
    assert len(built) == 1
