"""The collector's memory over the tests' local server: 100,000 documents with --slow. Linux only: it reads /proc."""

import re
import shutil
import subprocess
import tempfile
from datetime import date, timedelta
from pathlib import Path

from benchmarks.harness import Bench, print_table
from tests.eurlex.server import Cellar, Request, Work, xhtml

MARKS = (1_000, 10_000, 25_000, 50_000, 75_000, 100_000)


def run(bench: Bench) -> None:
    documents = MARKS[-1] if bench.slow else 10_000
    files = {"xhtml": [xhtml("Member States shall report the measures that they have taken. " * 32)]}
    days = (str(date(2010, 1, 1) + timedelta(number * 4748 // documents)) for number in range(documents))
    works = [Work(f"3{day[:4]}R{number:06}", day, files=files) for number, day in enumerate(days)]
    rows, served = [], 0

    def watch(request: Request, _: object) -> None:
        nonlocal served
        if "/DOC_" in request.path and (served := served + 1) in MARKS:
            status = Path(f"/proc/{process.pid}/status").read_text()
            now, peak = (int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1024 for name in ("VmRSS", "VmHWM"))
            rows.append((f"{served:,}", f"{now:.1f}", f"{peak:.1f}"))

    folder = Path(tempfile.mkdtemp(dir=bench.work))
    with Cellar(works, watch, log=None) as cellar:
        options = ("--years", "2010-2022", "--rate", 1_000_000, "--endpoint", cellar.url, "--output", folder)
        with subprocess.Popen(list(map(str, bench.lexrubric("collect", *options)))) as process:
            pass
    with (folder / "en.jsonl").open("rb") as corpus:
        ids = [line.split(b'"')[3].decode() for line in corpus]
    shutil.rmtree(folder)
    if process.returncode or sorted(ids) != [work.celex for work in works]:
        raise SystemExit("The corpus does not hold each document once.")
    print_table("Memory of `collect`", ("Documents fetched", "Resident MB", "Peak MB"), rows)
