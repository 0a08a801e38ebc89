"""A real scheduler and real workers, each a process of its own on the loopback interface."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from batch.batches import at_line_300, records, run_until_line_300
from support import ROOT, run_cli, write_corpus

import lexrubric
from lexrubric.api.precedents import index, similar_all
from lexrubric.errors import LexrubricError, UsageError
from lexrubric.models import SHIPPED

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")

# With no host, Dask listens on every interface, and routes to a public address to learn its own.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_bytes().rstrip().endswith(b"}"))
        self.address = json.loads(file.read_bytes())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def _start(self, role, *arguments):
        """In a folder of its own, with its own thesauri, so that it finds nothing of the client's."""
        (home := self.folder / str(len(self.processes))).mkdir()
        command = [sys.executable, "-m", "dask", role, *LOOPBACK, *arguments]
        settings = os.environ | {"LEXRUBRIC_DATA": str(home), "DASK_TEMPORARY_DIRECTORY": str(home)}
        with (home / "log").open("wb") as log:
            self.processes.append(subprocess.Popen(command, cwd=home, env=settings, stdout=log, stderr=log))
        return self.processes[-1]

    def add_worker(self):
        return self._start("worker", self.address, "--no-nanny", "--nthreads", "1")

    def workers(self):
        return [process for process in self.processes[1:] if process.poll() is None]

    def have_two_workers(self):
        for _ in range(2 - len(self.workers())):
            self.add_worker()
        wait_until(lambda: len(self.client.nthreads()) == 2)

    def tasks_held(self):
        held = self.client.run(lambda dask_worker: list(dask_worker.plugins))
        return [name for names in held.values() for name in names if name.startswith("lexrubric")]

    def chunks_done(self):
        return sorted(self.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    def deliveries(self, worker):
        log = self.folder / str(self.processes.index(worker)) / "log"
        return log.read_bytes().count(b"Starting Worker plugin lexrubric")


@contextmanager
def started(folder):
    cluster = Cluster(folder)
    try:
        yield cluster
    finally:
        cluster.client.close()
        for process in cluster.processes:
            kill(process)


def kill(process):
    process.kill()
    process.wait()


@pytest.fixture(autouse=True)
def small_loads(monkeypatch):
    """So that a short corpus makes many. The real command, in a process of its own, keeps the real size."""
    monkeypatch.setattr("lexrubric.batch.cluster._CHUNKS_A_LOAD", 1)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with started(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(running):
    running.have_two_workers()
    return running


@pytest.fixture(scope="module")
def long_corpus(tmp_path_factory):
    """Fifteen chunks, so that most are still to be sent when line 300 comes back."""
    corpus = write_corpus(tmp_path_factory.mktemp("long") / "acts.jsonl", records(1920))
    lexrubric.write(lexrubric.suggest_all(corpus), local := corpus.with_name("local.jsonl"))
    return corpus, local.read_bytes()


def test_a_worker_killed_midway_changes_nothing(cluster, long_corpus, tmp_path):
    corpus, local = long_corpus
    victim, survivor = cluster.workers()
    busy = []
    with at_line_300(lambda: (busy.extend(cluster.chunks_done()), kill(victim))):
        lexrubric.write(lexrubric.suggest_all(corpus, cluster=cluster.address), tmp_path / "out.jsonl")

    assert (tmp_path / "out.jsonl").read_bytes() == local
    assert len(busy) == 2
    assert sum(busy) < 15
    assert (cluster.deliveries(victim), cluster.deliveries(survivor)) == (1, 1)
    assert cluster.tasks_held() == []


def test_a_worker_that_joins_later_gets_the_model(cluster, long_corpus, tmp_path):
    corpus, local = long_corpus

    def replace_every_worker():
        for worker in cluster.workers():
            kill(worker)
        cluster.add_worker()

    with at_line_300(replace_every_worker):
        lexrubric.write(lexrubric.suggest_all(corpus, cluster=cluster.client), tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_bytes() == local
    assert [cluster.deliveries(worker) for worker in cluster.workers()] == [1]


def test_workers_need_none_of_the_clients_files(cluster, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXRUBRIC_DATA", "data")
    lexrubric.import_thesaurus(ROOT / "examples" / "tenancy-vocabulary.ttl", name="tenancy")
    shutil.copytree(SHIPPED / "catchphrases", "model")
    index(ROOT / "examples" / "prior-cases.jsonl", "cases")
    write_corpus(corpus, records(20))

    def batches(**options):
        yield lexrubric.suggest_all(corpus, thesaurus="tenancy", **options)
        yield lexrubric.catchphrases_all(corpus, model="model", stop_phrases=["honey"], **options)
        yield similar_all(corpus, "cases", catchphrase_model="model", years="1900-2100", **options)

    local, remote = list(map(list, batches())), list(batches(cluster=cluster.address))
    first = [next(batch) for batch in remote]
    assert len(list(cluster.folder.rglob("catalogue.sqlite"))) == 2
    assert [[one, *rest] for one, rest in zip(first, remote, strict=True)] == local
    assert all(outcome.concepts or outcome.catchphrases or outcome.matches for outcome in first)
    assert not list(cluster.folder.rglob("catalogue.sqlite"))


@pytest.mark.parametrize(
    ("batch", "example"), [("headnote_all", "judgment.txt"), ("audit_all", "catalogue.csv")], ids=["headnote", "audit"]
)
def test_the_other_tasks_give_what_they_give_locally(cluster, batch, example):
    run, path = getattr(lexrubric, batch), ROOT / "examples" / example
    local = list(run(path))
    assert all(outcome.headnote or outcome.audit is not None for outcome in local)
    assert list(run(path, cluster=cluster.address)) == local


def test_a_killed_client_leaves_nothing_on_the_workers_and_is_resumed(cluster, long_corpus, tmp_path):
    corpus, local = long_corpus
    call = ["suggest", corpus, "-o", tmp_path / "out.jsonl", "--cluster", cluster.address]
    assert run_until_line_300("SIGKILL", *call).returncode != 0
    wait_until(lambda: not cluster.tasks_held())

    assert "Going on after" in run_cli(*call, "--resume").stderr
    assert (tmp_path / "out.jsonl").read_bytes() == local


def test_a_lost_scheduler_keeps_the_work(long_corpus, tmp_path):
    import dask

    corpus, local = long_corpus
    with dask.config.set({"distributed.comm.timeouts.connect": "3s"}), started(tmp_path) as cluster:
        cluster.add_worker()
        with at_line_300(lambda: kill(cluster.scheduler)), pytest.raises(LexrubricError, match="cluster was lost"):
            lexrubric.write(lexrubric.suggest_all(corpus, cluster=cluster.address), tmp_path / "out.jsonl")

    lexrubric.write(lexrubric.suggest_all(corpus), tmp_path / "out.jsonl", resume=True)
    assert (tmp_path / "out.jsonl").read_bytes() == local


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port"])
def test_what_is_no_address_is_refused(corpus, address):
    with pytest.raises(UsageError, match="Give the address"):
        next(lexrubric.suggest_all(corpus, cluster=address))


def test_an_address_where_nothing_listens_gets_one_line(corpus, tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        options = ["-o", tmp_path / "out.jsonl", "--cluster", f"tcp://127.0.0.1:{unheard.getsockname()[1]}"]
        done = run_cli("suggest", corpus, *options, env={"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.5s"})

    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No Dask scheduler answers" in done.stderr
    assert list(tmp_path.iterdir()) == [corpus]
