"""The time to start; two cores against one; and each task through the command and through Python."""

import json
import shutil
import sys
import timeit
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import lexrubric
from benchmarks.annif import records
from benchmarks.harness import Bench, print_table, timed

_FOLDER_COPIES = 60
_COURTS = {"English": "singapore/{}.en", "Finnish": "finland/{}.fi"}


def run(bench: Bench) -> None:
    shutil.rmtree(work := bench.work / "interfaces", ignore_errors=True)
    work.mkdir(parents=True)
    starts = {"`--help`": bench.lexrubric("--help"), "`import lexrubric`": [sys.executable, "-c", "import lexrubric"]}
    rows = [(name, f"{timed(command, repeat=9).seconds:.2f} s") for name, command in starts.items()]
    print_table("Starting", ("", "time"), rows)

    judgments = _judgments(bench, work)
    lexrubric.index(judgments, index := work / "index")
    for language, corpus in _COURTS.items():
        _every_task(bench, work, language, corpus)
    files = _fill(bench, work / "folder")
    batches = {
        "`suggest`, 45,000 acts": ("suggest", bench.data("eurlex57k/train.en")),
        "`catchphrases`, 1,994 judgments": ("catchphrases", judgments),
        "`similar`, 90 judgments five times": ("similar", _queries(bench, work), "--in", index),
        f"`suggest`, a folder of {files:,} PDF and HTML files": ("suggest", work / "folder"),
    }
    rows = [(name, *_cores(bench, *arguments, "-o", work / "found.jsonl")) for name, arguments in batches.items()]
    print_table("Two cores against one", ("", "`--jobs 1`", "`--jobs 2`", "ratio"), rows)


def _every_task(bench: Bench, work: Path, language: str, corpus: str) -> None:
    """On one court's judgments, with a catchphrase model and an index of the same court."""
    model, index, found = work / f"model-{language}", work / f"index-{language}", work / "found.jsonl"
    train, batch = bench.data(corpus.format("train")), work / "batch.jsonl"
    timed(bench.lexrubric("train", "catchphrases", train, "--output", model))
    indexing = timed(bench.lexrubric("index", train, "--catchphrase-model", model, "-o", index))
    cases = [record | {"labels": ["893"]} for record in records(bench.data(corpus.format("test")))]
    joined = "\n\n".join(case["text"] for case in cases)
    inputs = {"3 kB": work / "short.jsonl", "2 MB": work / "long.jsonl", f"{len(cases)} judgments": batch}
    contents = [cases[0] | {"text": joined[:3_000]}], [cases[0] | {"text": joined[:2_000_000]}], cases
    for file, content in zip(inputs.values(), contents, strict=True):
        file.write_text("".join(json.dumps(record) + "\n" for record in content))
    tasks: dict[str, dict[str, Path]] = {
        "read": {},
        "suggest": {},
        "audit": {},
        "catchphrases": {"model": model},
        "headnote": {"model": model},
        "similar": {"index": index, "catchphrase_model": model},
    }
    flags = {"model": "--model", "index": "--in", "catchphrase_model": "--catchphrase-model"}
    rows = []
    for name, options in tasks.items():
        given = [part for option, value in options.items() for part in (flags[option], value)]
        commands = [timed(bench.lexrubric(name, file, *given, "-o", found), repeat=3) for file in inputs.values()]
        calls = [_call_seconds(partial(getattr(lexrubric, f"{name}_all"), file, **options)) for file in inputs.values()]
        rows.append((f"`{name}`", *(f"{t.seconds:.2f} s" for t in commands), *(f"{1000 * s:,.0f} ms" for s in calls)))
    header = ("", *(f"{door}, {size}" for door in ("command", "Python") for size in inputs))
    print_table(f"Every task in {language}", header, rows)
    showing = timed(bench.lexrubric("show", next(records(train))["id"], "--in", index), repeat=3)
    print(f"\n`index` took {indexing.seconds:.1f} s for the court's training file, and `show` {showing.seconds:.2f} s.")


def _call_seconds(call: Callable[[], Iterable[object]]) -> float:
    return median(timeit.repeat(lambda: list(call()), number=1, repeat=3))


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
