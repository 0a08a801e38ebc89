"""Timing whole processes, scoring their output independently, and printing tables."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

PEER_SCRIPTS = Path(__file__).parent / "peers"
Command = Sequence[str | Path | int]


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float  # peak resident memory


@dataclass(frozen=True)
class Bench:
    """What a suite is given. A suite is a module with `run(bench)`, which prints Markdown tables."""

    shared: Path  # holds data/, documents/, thesaurus/ and tools/score.py
    work: Path  # scratch space, kept between runs
    peers: Path  # the virtual environment of the peers
    slow: bool  # also do what takes many minutes

    def data(self, name: str) -> Path:
        return self.shared / "data" / f"{name}.jsonl.xz"

    def lexrubric(self, *arguments: str | Path | int) -> Command:
        return [sys.executable, "-m", "lexrubric", *arguments]

    def peer(self, script: str, *arguments: str | Path | int) -> Command:
        return [self.peers / "bin" / "python", PEER_SCRIPTS / script, *arguments]

    def score(self, gold: Path, output: Path) -> dict[str, float]:
        return json.loads(subprocess.check_output([sys.executable, self.shared / "tools" / "score.py", gold, output]))


def timed(command: Command, *, repeat: int = 1, cwd: Path | None = None) -> Timing:
    """The median of `repeat` runs of a whole process. Its standard output is dropped."""
    timings = []
    for _ in range(repeat):
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, cwd=cwd)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        timings.append(Timing(seconds, usage.ru_utime + usage.ru_stime, kilobytes / 1024))
    return sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    sys.stdout.flush()
