"""Every headline figure for speed in one run, each beside its peer."""

import lzma
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.annif import PROJECT, Annif, records
from benchmarks.harness import Bench, Timing, print_table, timed

Row = tuple[str, str, str, str, str]

_COPIES = (3, 9)  # of the 6,000 acts: the shorter run is subtracted, and with it the start of every process
_CPU_SECONDS = """
import os, sys
from lexrubric.cli import run
try:
    run()
finally:
    times = os.times()
    print(times.user + times.system, times.children_user + times.children_system)
"""


def run(bench: Bench) -> None:
    (work := bench.work / "headline").mkdir(parents=True, exist_ok=True)
    rows = [*_beside_omikuji(bench, work), _one_act(bench, work), *_judgments(bench, work), _lock(bench, work)]
    print_table("Speed beside the peers", ("", "lexrubric", "against", "its time", "ratio"), rows)


def _beside_omikuji(bench: Bench, work: Path) -> list[Row]:
    train, test = bench.data("eurlex57k/train.en"), bench.data("eurlex57k/test.en")
    model, trees, found = work / "model", work / "trees", work / "found.jsonl"
    timed(bench.lexrubric("train", "concepts", bench.data("dekamer/test.nl"), "--output", model))  # compiles
    training = timed(bench.lexrubric("train", "concepts", train, "--output", model))
    batch = _warm(bench, "suggest", test, "-o", found)
    accuracy = []
    for name, options in (("lexrubric", ("--model", model)), ("lexrubric, shipped model", ())):
        timed(bench.lexrubric("suggest", test, "--limit", 5, "--threshold", 0, "-o", found, *options))
        accuracy.append((name, bench.score(test, found)["rp@5"]))

    shutil.rmtree(trees, ignore_errors=True)
    peer = "scikit-learn + Omikuji"
    its_training = timed(bench.peer("omikuji_trees.py", "train", train, trees))
    its_batch = timed(bench.peer("omikuji_trees.py", "suggest", test, trees, found), repeat=3)
    print_table("Accuracy of the models timed", ("", "RP@5"), [*accuracy, (peer, bench.score(test, found)["rp@5"])])
    return [
        _faster("training on EURLEX57K", training, peer, its_training),
        _faster("6,000 acts, shipped model", batch, peer, its_batch),
    ]


def _one_act(bench: Bench, work: Path) -> Row:
    dev = bench.data("eurlex57k/dev.en")
    (act := work / "act.txt").write_text(next(records(dev))["text"], encoding="utf-8")
    annif, name, corpus = Annif(bench), "Annif", bench.data("eurlex57k/train.en")
    if not (annif.trained or bench.slow):  # a smaller model starts sooner, so the ratio is then too low
        annif, name, corpus = Annif(replace(bench, work=work)), "Annif, trained on only 6,000 acts", dev
    if not annif.trained:
        annif.train(corpus)
    own = _warm(bench, "suggest", act, repeat=15)
    return _faster("one act, from process start", own, name, annif.run("suggest", PROJECT, act, repeat=5))


def _judgments(bench: Bench, work: Path) -> list[Row]:
    test, found = bench.data("irled/test"), work / "found.jsonl"
    yake = timed(bench.peer("yake_phrases.py", test, found))
    ten, hundred = (_warm(bench, "catchphrases", test, "-o", found, *more) for more in ((), ("--limit", 100)))
    headnote = _warm(bench, "headnote", test, "-o", found)
    slower = f"{headnote.seconds / ten.seconds:.2f} times the time"
    return [
        _faster("300 judgments", ten, "YAKE", yake),
        _faster("the same with `--limit 100`", hundred, "YAKE", yake),
        ("`headnote` on those", _shown(headnote), "`catchphrases`", _shown(ten), slower),
    ]


def _lock(bench: Bench, work: Path) -> Row:
    """Only the main process's work has to wait for one lock. Its CPU time counts whole, so this is an upper bound."""
    acts, corpus = lzma.decompress(bench.data("eurlex57k/test.en").read_bytes()), work / "acts.jsonl"
    seconds = []
    for copies in _COPIES:
        corpus.write_bytes(b"".join(acts.replace(b'"id": "', b'"id": "%d-' % copy) for copy in range(copies)))
        command = [sys.executable, "-c", _CPU_SECONDS, "suggest", corpus, "--jobs", "4", "-o", work / "found.jsonl"]
        seconds.append(list(map(float, subprocess.check_output(command).split())))
    main, others = (longer - shorter for shorter, longer in zip(*seconds, strict=True))
    name = "CPU time of a long batch under the main process's lock, `--jobs 4`"
    return name, f"{main:.1f} s", "all its CPU time", f"{main + others:.1f} s", f"1/{(main + others) / main:.0f}"


def _warm(bench: Bench, *arguments: str | Path | int, repeat: int = 5) -> Timing:
    """The first run may compile, which happens once after installing."""
    timed(command := bench.lexrubric(*arguments))
    return timed(command, repeat=repeat)


def _faster(name: str, own: Timing, peer: str, its: Timing) -> Row:
    return name, _shown(own), peer, _shown(its), f"{its.seconds / own.seconds:.1f} times as fast"


def _shown(timing: Timing) -> str:
    return f"{timing.seconds:.3g} s"
