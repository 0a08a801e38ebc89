"""What the output formats and the partial work cost, memory against length, and each side of a cluster."""

import json
import lzma
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.harness import Bench, print_table, timed

_COPIES = {"eurlex57k/test.en": 1, "test/recent.en": 5, "test/recent.fr": 5}  # enough to dwarf the start of a run
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
_COST = """
import sys, time, lexrubric
from lexrubric.batch.stream import Batch
results = list(lexrubric.suggest_all(sys.argv[1]))
for resumable in [False, True] * 9:
    describe = lexrubric.suggest_all(sys.argv[1]).describe
    batch = Batch(lambda _: iter(results), describe) if resumable else results
    started = time.process_time()
    lexrubric.write(batch, sys.argv[2])
    print(time.process_time() - started)
"""
_FORMATS = """
import gc, sys, time, lexrubric
results = list(lexrubric.suggest_all(sys.argv[1]))
gc.freeze()  # a real batch holds few results at a time
for suffix in sys.argv[3:]:
    times = []
    for _ in range(3):
        started = time.process_time()
        lexrubric.write(results, sys.argv[2] + suffix)
        times.append(time.process_time() - started)
    print(min(times))
"""


def run(bench: Bench) -> None:
    (folder := bench.work / "batches").mkdir(parents=True, exist_ok=True)
    corpora = {name: _unpacked(bench, name, folder) for name in _COPIES}
    acts, output = corpora["eurlex57k/test.en"], folder / "out.jsonl"
    timed(bench.lexrubric("suggest", "examples/act.txt"))  # compiling takes memory and time of its own
    _memory(bench, acts, output)
    _formats(acts, output)
    _keeping(bench, acts, output)
    _rates(bench, corpora, output)


def _memory(bench: Bench, acts: Path, output: Path) -> None:
    titles, rows = output.with_name("titles.jsonl"), []
    for count in (50_000, 1_000_000 if bench.slow else 200_000):
        with titles.open("w", encoding="utf-8") as file:
            for number, record in zip(range(count), _forever(acts), strict=False):
                print(json.dumps({"id": f"act {number}", "lang": "en", "text": record["title"]}), file=file)
        timing = timed(bench.lexrubric("suggest", titles, "--limit", 1, "-o", output))
        rows.append((f"{count:,}", f"{timing.megabytes:.0f}"))
    print_table("Memory of `suggest`, on titles with ids of their own", ("documents", "peak MB"), rows)


def _formats(acts: Path, output: Path) -> None:
    suffixes = (".jsonl", ".ttl", ".parquet", ".marcxml", ".csv", ".xlsx", ".html", ".txt")
    seconds = subprocess.check_output([sys.executable, "-c", _FORMATS, acts, output.with_suffix(""), *suffixes]).split()
    print_table("CPU seconds to write the concepts of 6,000 acts", suffixes, [[f"{float(s):.2f}" for s in seconds]])


def _keeping(bench: Bench, acts: Path, output: Path) -> None:
    """The difference is less than two whole runs vary by, so writing is timed alone, both ways."""
    seconds = list(map(float, subprocess.check_output([sys.executable, "-c", _COST, acts, output]).split()))
    added = sorted(kept - plain for plain, kept in zip(seconds[::2], seconds[1::2], strict=True))[4]
    whole = timed(bench.lexrubric("suggest", acts, "-o", output), repeat=3).cpu_seconds
    row = (whole, added, f"{added / whole:.1%}")
    print_table("Keeping partial work: 6,000 acts to JSON Lines", ("CPU s in all", "CPU s added", "share"), [row])


def _rates(bench: Bench, corpora: dict[str, Path], output: Path) -> None:
    """CPU time beyond that of a run on the first document alone, which is what starting costs."""
    rows = []
    with _cluster(output.parent) as (address, scheduler, workers):

        def costs(corpus: Path) -> list[float]:
            local = timed(bench.lexrubric("suggest", corpus, "-o", output)).cpu_seconds
            before = _cpu([scheduler]), _cpu(workers)
            client = timed(bench.lexrubric("suggest", corpus, "-o", output, "--cluster", address)).cpu_seconds
            return [local, _cpu(workers) - before[1], client, _cpu([scheduler]) - before[0]]

        with corpora["test/recent.fr"].open("rb") as lines:
            (first := output.with_name("first.jsonl")).write_bytes(lines.readline())
        costs(first)  # the workers' imports
        starting = [*costs(first)[:-1], 0.0]  # the scheduler's is mostly idling, which varies too much to subtract
        for name, corpus in corpora.items():
            spent = [whole - start for whole, start in zip(costs(corpus), starting, strict=True)]
            with corpus.open("rb") as lines:
                sizes = [len(json.loads(line)["text"]) for line in lines]
            each = (f"{1000 * seconds / len(sizes):.2f}" for seconds in spent)
            rows.append((name, len(sizes), sum(sizes) // len(sizes), *each, output.stat().st_size // len(sizes)))
    header = ("corpus", "documents", "characters", "local", "workers", "client", "scheduler", "bytes written")
    print_table("For each document: CPU ms of `suggest`, locally and on each side of a cluster", header, rows)


@contextmanager
def _cluster(folder: Path) -> Iterator[tuple[str, psutil.Popen, list[psutil.Popen]]]:
    def start(role: str, *arguments: str | Path) -> psutil.Popen:
        return psutil.Popen([sys.executable, "-m", "dask", role, *_LOOPBACK, *arguments], stderr=subprocess.DEVNULL)

    (file := folder / "scheduler.json").unlink(missing_ok=True)
    processes = [start("scheduler", "--port", "0", "--scheduler-file", file)]
    try:
        while not file.exists() or not file.read_bytes().rstrip().endswith(b"}"):
            if processes[0].poll() is not None:
                raise RuntimeError("The scheduler did not start. Install the cluster extra.")
            time.sleep(0.1)
        address = json.loads(file.read_bytes())["address"]
        processes += [start("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        yield address, processes[0], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def _cpu(processes: list[psutil.Popen]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _unpacked(bench: Bench, name: str, folder: Path) -> Path:
    with (target := folder / f"{name.replace('/', '-')}.jsonl").open("wb") as file:
        for copy in range(_COPIES[name]):
            with lzma.open(bench.data(name)) as lines:
                for record in map(json.loads, lines):
                    record["id"] += f"-{copy}"
                    file.write(f"{json.dumps(record, ensure_ascii=False)}\n".encode())
    return target


def _forever(corpus: Path) -> Iterator[dict]:
    while True:
        with corpus.open("rb") as lines:
            yield from map(json.loads, lines)
