"""Concepts on EURLEX57K: accuracy, and the time of whole processes."""

import json
import shutil
from pathlib import Path

from benchmarks.annif import PROJECT, Annif, records
from benchmarks.harness import Bench, Timing, print_table, timed

_MEASURES = ("rp@5", "ndcg@5", "micro_f1")


def run(bench: Bench) -> None:
    train, dev, test = (bench.data(f"eurlex57k/{part}.en") for part in ("train", "dev", "test"))
    model, trees, output = bench.work / "eurlex57k", bench.work / "omikuji", bench.work / "found.jsonl"
    act = bench.work / "act.txt"
    act.write_text(next(records(dev))["text"], encoding="utf-8")

    # A first, small run of each command compiles it, which happens once after installing.
    timed(bench.lexrubric("train", "concepts", bench.data("dekamer/test.nl"), "--output", model))
    timed(bench.lexrubric("suggest", act))
    training = timed(bench.lexrubric("train", "concepts", train, "--output", model))
    batch = timed(bench.lexrubric("suggest", test, "--model", model, "-o", output), repeat=5)
    one = timed(bench.lexrubric("suggest", act, "--model", model), repeat=9)
    rows = [_row("lexrubric", own_scores(bench, test, "--model", model), training, batch, one)]

    batch = timed(bench.lexrubric("suggest", test, "-o", output), repeat=5)
    one = timed(bench.lexrubric("suggest", act), repeat=9)
    rows += [_row("lexrubric, shipped model", own_scores(bench, test), None, batch, one)]

    shutil.rmtree(trees, ignore_errors=True)
    training = timed(bench.peer("omikuji_trees.py", "train", train, trees))
    batch = timed(bench.peer("omikuji_trees.py", "suggest", test, trees, output), repeat=3)
    rows += [_row("scikit-learn + Omikuji", _peer_scores(bench, test, output), training, batch, None)]

    annif = Annif(bench)
    training = annif.train(train) if bench.slow else None
    if annif.trained:
        batch = annif.suggest(test, output)
        rows += [
            _row(
                "Annif",
                _peer_scores(bench, test, output),
                training,
                batch,
                annif.run("suggest", PROJECT, act, repeat=5),
            )
        ]
    header = ("", "RP@5", "nDCG@5", "micro-F1", "training", "its memory", "6,000 acts", "one act")
    print_table("Concepts on EURLEX57K", header, rows)
    if not annif.trained:
        print("\nAnnif is left out until a run with --slow has trained it.")


def own_scores(bench: Bench, test: Path, *options: str | Path) -> dict[str, float]:
    """The rank measures of the best five, and the F1 of the default selection."""
    output = bench.work / "found.jsonl"
    timed(bench.lexrubric("suggest", test, "-o", output, *options))
    assigned = bench.score(test, output)
    timed(bench.lexrubric("suggest", test, "-o", output, "--limit", 5, "--threshold", 0, *options))
    return bench.score(test, output) | {"micro_f1": assigned["micro_f1"]}


def _peer_scores(bench: Bench, test: Path, output: Path) -> dict[str, float]:
    """A peer's F1 is at its best threshold on the test set, which favours it."""
    lines, cut = [json.loads(line) for line in output.read_text().splitlines()], bench.work / "cut.jsonl"
    f1 = []
    for threshold in (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5):
        kept = (line | {"concepts": [c for c in line["concepts"] if c["score"] >= threshold]} for line in lines)
        cut.write_text("".join(json.dumps(line) + "\n" for line in kept))
        f1.append(bench.score(test, cut)["micro_f1"])
    return bench.score(test, output) | {"micro_f1": max(f1)}


def _row(name: str, scores: dict[str, float], training: Timing | None, batch: Timing, one: Timing | None) -> list:
    trained = [f"{training.seconds:.0f} s", f"{training.megabytes / 1024:.1f} GB"] if training else ["", ""]
    return [
        name,
        *(scores[m] for m in _MEASURES),
        *trained,
        f"{batch.seconds:.1f} s",
        f"{one.seconds:.2f} s" if one else "",
    ]
