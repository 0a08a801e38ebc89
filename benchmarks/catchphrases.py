"""Catchphrases beside YAKE: accuracy at home and on a court left out of training, speed, and a very long text."""

import json
import lzma
from pathlib import Path

from benchmarks.harness import Bench, Timing, print_table, timed

COURTS = {"irled": "IRLeD", "cjeu": "Court of Justice"}
MEASURES = ("map", "p@10", "r@100", "soft_f1@10")


def run(bench: Bench) -> None:
    work = bench.work / "catchphrases"
    work.mkdir(parents=True, exist_ok=True)
    training = {
        court: timed(bench.lexrubric("train", "catchphrases", bench.data(f"{court}/train"), "--output", work / court))
        for court in COURTS
    }
    yake = _yake(bench, work, "irled")
    if not (work / "yake-cjeu.jsonl").exists():  # only its output is needed, and that never changes
        _yake(bench, work, "cjeu")
    _accuracy(bench, work)
    _speed(bench, work, yake, training)


def _yake(bench: Bench, work: Path, court: str) -> Timing:
    return timed(bench.peer("yake_phrases.py", bench.data(f"{court}/test"), work / f"yake-{court}.jsonl"))


def _accuracy(bench: Bench, work: Path) -> None:
    for court, title in COURTS.items():
        test, output = bench.data(f"{court}/test"), work / "found.jsonl"
        (other,) = COURTS.keys() - {court}
        peer = bench.score(test, work / f"yake-{court}.jsonl")
        rows = [("YAKE", *(peer[name] for name in MEASURES), "")]
        for name, model in (
            ("trained on this court", ("--model", work / court)),
            ("trained on the other court", ("--model", work / other)),
            ("shipped (both courts)", ()),
        ):
            timed(bench.lexrubric("catchphrases", test, *model, "--raw", "-o", output))
            raw = bench.score(test, output)
            timed(bench.lexrubric("catchphrases", test, *model, "-o", output))
            rows.append((name, *(raw[name] for name in MEASURES), bench.score(test, output)["p@10"]))
        print_table(title, ("", "MAP", "P@10", "recall@100", "soft F1@10", "P@10, edited"), rows)


def _speed(bench: Bench, work: Path, yake: Timing, training: dict[str, Timing]) -> None:
    def listing(*arguments: str | Path | int) -> Timing:
        return timed(bench.lexrubric("catchphrases", *arguments, "-o", work / "found.jsonl"), repeat=3)

    test = bench.data("irled/test")
    timings = {
        "YAKE, 300 judgments": yake,
        "300 judgments": listing(test),
        "300 judgments, `--raw`": listing(test, "--raw"),
        "300 judgments, `--jobs 1`": listing(test, "--jobs", 1),
    }
    rows = [(name, *_cost(timing), f"{yake.seconds / timing.seconds:.0f}") for name, timing in timings.items()]

    with lzma.open(test, "rt", encoding="utf-8") as corpus:
        joined = "\n\n".join(json.loads(line)["text"] for line in corpus)
    others = {f"training on {COURTS[court]}": timing for court, timing in training.items()}
    for length in (30_000, 1_000_000, 3_000_000):
        (work / "long.txt").write_text(joined[:length], encoding="utf-8")
        others[f"one text of {length:,} characters"] = listing(work / "long.txt")
    rows += [(name, *_cost(timing), "") for name, timing in others.items()]
    print_table("Whole processes", ("", "seconds", "CPU seconds", "peak MB", "times as fast as YAKE"), rows)


def _cost(timing: Timing) -> tuple[str, str, int]:
    return f"{timing.seconds:.1f}", f"{timing.cpu_seconds:.1f}", round(timing.megabytes)
