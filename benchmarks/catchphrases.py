"""Catchphrases: accuracy on each court, trained on it and with it left out, and speed beside YAKE."""

import json
import lzma
import sys
from pathlib import Path

from benchmarks.harness import Bench, Timing, print_table, timed

COURTS = {
    "singapore/{}.en": "Singapore",
    "irled/{}": "India (IRLeD)",
    "cjeu/{}": "Court of Justice",
    "cjeu/{}.it": "Court of Justice, Italian",
    "finland/{}.fi": "Finland",
    "switzerland/{}.de": "Switzerland, German",
    "switzerland/{}.fr": "Switzerland, French",
}
HALVES = (("singapore", "switzerland"), ("irled", "cjeu", "finland"))  # each is left out of one model
_BUILD = Path(__file__).parents[1] / "scripts" / "build_catchphrase_model.py"


def run(bench: Bench) -> None:
    work = bench.work / "catchphrases"
    work.mkdir(parents=True, exist_ok=True)
    training = {
        title: timed(
            bench.lexrubric("train", "catchphrases", bench.data(name.format("train")), "--output", work / title)
        )
        for name, title in COURTS.items()
    }
    _accuracy(bench, work, _left_out(bench, work) if bench.slow else {})
    yake = timed(bench.peer("yake_phrases.py", bench.data("irled/test"), work / "yake.jsonl"))
    print(f"\nYAKE's MAP on IRLeD is {bench.score(bench.data('irled/test'), work / 'yake.jsonl')['map']:.3f}.")
    _speed(bench, work, yake, training)


def _left_out(bench: Bench, work: Path) -> dict[str, Path]:
    """For each folder of the data, the shipped model as it would be without that folder's courts."""
    models = {}
    for number, folders in enumerate(HALVES):
        model, without = work / f"without-{number}", [f"--without={folder}" for folder in folders]
        timed([sys.executable, _BUILD, bench.shared / "data", "--output", model, *without])
        models |= dict.fromkeys(folders, model)
    return models


def _accuracy(bench: Bench, work: Path, left_out: dict[str, Path]) -> None:
    def scores(test: Path, *options: str | Path) -> dict[str, float]:
        timed(bench.lexrubric("catchphrases", test, *options, "-o", work / "found.jsonl"))
        return bench.score(test, work / "found.jsonl")

    rows = []
    for name, title in COURTS.items():
        test, stranger = bench.data(name.format("test")), left_out.get(name.split("/")[0])
        unseen = scores(test, "--raw", "--model", stranger)["map"] if stranger else ""
        shipped, trained = scores(test, "--raw"), scores(test, "--raw", "--model", work / title)
        rows.append((title, unseen, shipped["map"], trained["map"], shipped["r@100"], scores(test)["soft_f1@10"]))
    header = ("", "MAP, court left out", "MAP, shipped", "MAP, trained on it", "recall@100, shipped", "soft F1, edited")
    print_table("Catchphrases", header, rows)


def _speed(bench: Bench, work: Path, yake: Timing, training: dict[str, Timing]) -> None:
    def listing(*arguments: str | Path | int) -> Timing:
        return timed(bench.lexrubric("catchphrases", *arguments, "-o", work / "found.jsonl"), repeat=3)

    test = bench.data("irled/test")
    timings = {
        "YAKE, 300 judgments": yake,
        "300 judgments": listing(test),
        "300 judgments, `--limit 100`": listing(test, "--limit", 100),
        "300 judgments, `--raw`": listing(test, "--raw"),
        "300 judgments, `--jobs 1`": listing(test, "--jobs", 1),
    }
    rows = [(name, *_cost(timing), f"{yake.seconds / timing.seconds:.0f}") for name, timing in timings.items()]

    with lzma.open(test, "rt", encoding="utf-8") as corpus:
        joined = "\n\n".join(json.loads(line)["text"] for line in corpus)
    others = {f"training: {title}": timing for title, timing in training.items()}
    for length in (30_000, 1_000_000, 3_000_000):
        (work / "long.txt").write_text(joined[:length], encoding="utf-8")
        others[f"one text of {length:,} characters"] = listing(work / "long.txt")
    rows += [(name, *_cost(timing), "") for name, timing in others.items()]
    print_table("Whole processes", ("", "seconds", "CPU seconds", "peak MB", "times as fast as YAKE"), rows)


def _cost(timing: Timing) -> tuple[str, str, int]:
    return f"{timing.seconds:.1f}", f"{timing.cpu_seconds:.1f}", round(timing.megabytes)
