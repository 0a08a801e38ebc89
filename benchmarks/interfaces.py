"""The time to start; two cores against one; and each task through the command and through Python."""

import shutil
import sys
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import lexrubric
from benchmarks.annif import records
from benchmarks.harness import Bench, print_table, timed

_FOLDER_COPIES = 60


def run(bench: Bench) -> None:
    shutil.rmtree(work := bench.work / "interfaces", ignore_errors=True)
    work.mkdir(parents=True)
    starts = {"`--help`": bench.lexrubric("--help"), "`import lexrubric`": [sys.executable, "-c", "import lexrubric"]}
    rows = [(name, f"{timed(command, repeat=9).seconds:.2f} s") for name, command in starts.items()]
    print_table("Starting", ("", "time"), rows)

    judgments = _judgments(bench, work)
    lexrubric.index(judgments, index := work / "index")
    _one_text(bench, work, index)
    files = _fill(bench, work / "folder")
    batches = {
        "`suggest`, 45,000 acts": ("suggest", bench.data("eurlex57k/train.en")),
        "`catchphrases`, 1,994 judgments": ("catchphrases", judgments),
        "`similar`, 90 judgments five times": ("similar", _queries(bench, work), "--in", index),
        f"`suggest`, a folder of {files:,} PDF and HTML files": ("suggest", work / "folder"),
    }
    rows = [(name, *_cores(bench, *arguments, "-o", work / "found.jsonl")) for name, arguments in batches.items()]
    print_table("Two cores against one", ("", "`--jobs 1`", "`--jobs 2`", "ratio"), rows)


def _one_text(bench: Bench, work: Path, index: Path) -> None:
    longest = max((record["text"] for record in records(bench.data("more/acts.en"))), key=len)
    (long := work / "long.txt").write_text(longest, encoding="utf-8")
    texts = (Path("examples/judgment.txt"), long)
    tasks = {
        "suggest": (lexrubric.suggest, ()),
        "catchphrases": (lexrubric.catchphrases, ()),
        "similar": (partial(lexrubric.similar, index=lexrubric.open_index(index)), ("--in", index)),
    }
    rows = []
    for name, (call, options) in tasks.items():
        commands = [timed(bench.lexrubric(name, text, *options), repeat=5).seconds for text in texts]
        calls = [median(timeit.repeat(partial(call, lexrubric.read(text)), number=1, repeat=7)) for text in texts]
        rows.append((f"`{name}`", *(f"{s:.2f} s" for s in commands), *(f"{1000 * s:.0f} ms" for s in calls)))
    sizes = [f"{text.stat().st_size / 1000:,.0f} kB" for text in texts]
    print_table("One text", ("", *(f"{door}, {size}" for door in ("command", "Python") for size in sizes)), rows)


def _cores(bench: Bench, *arguments: str | Path) -> tuple[str, str, str]:
    """In turns, so that a slow minute of the machine falls on both."""
    turns = [[timed(bench.lexrubric(*arguments, "--jobs", jobs)).seconds for jobs in (1, 2)] for _ in range(3)]
    one, two = map(median, zip(*turns, strict=True))
    return f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"


def _judgments(bench: Bench, work: Path) -> Path:
    """IRLeD's prior cases, without the six that are empty."""
    items = lexrubric.read_all(bench.data("irled/prior-cases"))
    lexrubric.write((item for item in items if isinstance(item, lexrubric.Document)), file := work / "judgments.jsonl")
    return file


def _queries(bench: Bench, work: Path) -> Path:
    cases = list(lexrubric.read_all(bench.data("irled/current-cases")))
    copies = (replace(case, id=f"{case.id}-{copy}") for copy in range(5) for case in cases)
    lexrubric.write(copies, file := work / "queries.jsonl")
    return file


def _fill(bench: Bench, folder: Path) -> int:
    """Links to the sample files that the shipped model takes, many times over."""
    folder.mkdir()
    samples = [file for kind in ("html", "pdf") for file in sorted((bench.shared / "documents" / kind).iterdir())]
    usable = [file for file in samples if isinstance(next(lexrubric.suggest_all(file)), lexrubric.Result)]
    for copy in range(_FOLDER_COPIES):
        for file in usable:
            (folder / f"{copy}-{file.name}").symlink_to(file)
    return _FOLDER_COPIES * len(usable)
