"""On more than two cores, a long batch moves to processes. Nothing about its output may change."""

import io
import os
import threading
import time
from dataclasses import dataclass, replace

import psutil
import pytest
from batch.batches import interrupted

import lexrubric
from lexrubric import Result
from lexrubric.api.batches import run_task
from lexrubric.batch import processes, run


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    """One process starts after the first chunk, and the batch waits until it is ready."""
    start, lock = processes.Helpers._start_another, threading.Lock()

    def start_one_and_wait(helpers):
        with lock:
            if not helpers._started:
                start(helpers)
                helpers._started[0][1].join()
                assert helpers._free.qsize() == 1

    monkeypatch.setattr(processes, "CORE_SECONDS_ALONE", 0)
    monkeypatch.setattr(processes, "_SPARE_BYTES", 0)
    monkeypatch.setattr(processes.Helpers, "_start_another", start_one_and_wait)
    monkeypatch.setattr(run, "_CHUNK_DOCUMENTS", 16)


@dataclass(frozen=True)
class Options:
    dies_unless: int = 0  # the id of the one process that survives a chunk


def naming_its_process(options):
    def task(documents):
        if options.dies_unless not in (0, os.getpid()):
            os._exit(1)
        time.sleep(0.01)
        return [Result(replace(document, court=str(os.getpid()))) for document in documents]

    return task


def places(corpus, options):
    children = set(psutil.Process().children())
    results = [one for one in run_task(naming_its_process, options, corpus, jobs=3) if isinstance(one, Result)]
    assert [result.document.id for result in results] == [f"act {n}" for n in range(1, 401) if n not in (7, 300)]
    assert set(psutil.Process().children()) <= children
    return {int(result.document.court) for result in results}


def test_chunks_go_to_a_process_that_ends_with_the_batch(corpus):
    assert len(places(corpus, Options()) - {os.getpid()}) == 1


def test_the_threads_take_over_from_a_process_that_dies(corpus):
    assert places(corpus, Options(os.getpid())) == {os.getpid()}


def test_lines_and_results_equal_those_of_one_core(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    alone = list(lexrubric.suggest_all(corpus.name, jobs=1))
    assert list(lexrubric.suggest_all(corpus.name, jobs=3)) == alone
    lexrubric.write(alone, expected := io.BytesIO())
    with interrupted():
        lexrubric.write(lexrubric.suggest_all(corpus.name, jobs=3), "out.jsonl")
    assert lexrubric.write(lexrubric.suggest_all(corpus.name, jobs=1), "out.jsonl", resume=True) == 2
    assert (tmp_path / "out.jsonl").read_bytes() == expected.getvalue()


def test_an_index_is_opened_again(corpus, cases):
    alone, spread = (list(lexrubric.similar_all(corpus, cases, explain=False, jobs=jobs)) for jobs in (1, 3))
    assert spread == alone
