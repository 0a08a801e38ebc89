"""The processes that parse: their memory, and how they end."""

import subprocess
import sys
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import lexrubric
from lexrubric.api.uploads import read_upload
from lexrubric.errors import InputError
from lexrubric.readers import limits, processes, read_all_bytes


def pdf_with(stream, filters):
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>>endobj\n"
        + b"4 0 obj<</Filter[%s]/Length %d>>stream\n%s\nendstream endobj\n" % (filters, len(stream), stream)
        + b"trailer<</Root 1 0 R>>"
    )


@pytest.fixture(scope="module")
def bomb():
    """Packed twice, so that only unpacking it shows its size."""
    packer = zlib.compressobj()
    megabyte = packer.compress(b" " * 1_000_000) + packer.flush(zlib.Z_FULL_FLUSH)
    return pdf_with(zlib.compress(megabyte + megabyte[2:] * 900), b"/FlateDecode/FlateDecode")


def wait_until(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it did not happen")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_pdf_that_exhausts_memory_fails_alone_on_every_path(tmp_path, act, bomb, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 200_000_000)
    monkeypatch.setattr("lexrubric.readers.pool._SECONDS_ALONE", 0)
    monkeypatch.setattr("lexrubric.readers.pool._BATCH_FILES", 2)
    for name, data in zip("abcd", [act.files["pdf"], bomb, act.files["pdf"], act.files["akn"]], strict=True):
        (tmp_path / name).write_bytes(data)

    for jobs in (1, 2):
        found = [getattr(item, "code", "read") for item in lexrubric.read_all(tmp_path, jobs=jobs)]
        assert found == ["read", "out-of-memory", "read", "read"]
    assert [item.code for item in (*read_all_bytes(bomb, "b"), *read_upload(bomb, "b"))] == ["out-of-memory"] * 2


def test_slow_calls_hold_up_no_other_and_can_be_stopped():
    stop = threading.Event()
    with ThreadPoolExecutor(3) as threads:
        slow = [threads.submit(processes.call, time.sleep, 600, stop=stop) for _ in range(3)]
        assert [document.text for document in read_upload(b"Bees.", "a.txt")] == ["Bees."]
        assert not any(call.done() for call in slow)
        sleepers = wait_until(
            lambda: len(processes._busy) == 3 and [psutil.Process(p.popen.pid) for p in processes._busy]
        )
        stop.set()

    assert [call.exception().code for call in slow] == ["cancelled"] * 3
    assert all(map(has_ended, sleepers))
    assert read_upload(b"Bees.", "a.txt", stop) == []


def test_a_call_that_takes_too_long_fails():
    with pytest.raises(InputError) as raised:
        processes.call(time.sleep, 600, seconds=0.1)
    assert raised.value.code == "too-slow"


def test_a_parser_and_its_programs_end_with_a_killed_parent():
    script = (
        "import subprocess, sys; from lexrubric.readers import processes; "
        "processes.call(subprocess.call, [sys.executable, '-c', 'import time; time.sleep(600)', 'program'])"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        below = psutil.Process(parent.pid).children
        wait_until(lambda: any(child.cmdline()[-1:] == ["program"] for child in below(recursive=True)))
        family = below(recursive=True)
        parent.kill()

    wait_until(lambda: all(map(has_ended, family)))


def test_a_folder_is_read_inside_a_multiprocessing_pool(tmp_path, act):
    (tmp_path / "acts").mkdir()
    for number in range(40):
        (tmp_path / "acts" / str(number)).write_bytes(act.files["pdf"])
    (tmp_path / "script.py").write_text(
        "import multiprocessing, lexrubric, lexrubric.readers.pool as pool\n"
        "pool._SECONDS_ALONE = 0\n"
        "def count(folder): return sum('Growers' in item.text for item in lexrubric.read_all(folder, jobs=2))\n"
        "if __name__ == '__main__':\n"
        "    print(count('acts'))\n"  # so that a forked child inherits processes
        "    with multiprocessing.Pool(1) as workers: print(workers.apply(count, ['acts']))\n"
        "    print(count('acts'))\n"
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)

    assert (done.stdout.split(), done.stderr) == (["40"] * 3, "")
