"""Ten times the training corpus; two cores against one; one very long act; the time to start."""

import json
import random
import re
import sys
from pathlib import Path

from benchmarks.annif import records
from benchmarks.harness import Bench, print_table, timed


def write_varied(corpus: Path, copies: int, output: Path) -> None:
    """Each copy after the first has its own numbers, and loses a fifth of its lines and a word of its title."""
    rng = random.Random(0)
    with output.open("w", encoding="utf-8") as lines:
        for record in records(corpus):
            print(json.dumps(record), file=lines)
            for copy in range(1, copies):
                title = record["title"].split()
                title.pop(rng.randrange(len(title)))
                text = "\n".join(line for line in record["text"].split("\n") if rng.random() > 0.2)
                text = re.sub(r"\b(\d{3})\b", rf"\g<1>{copy}", text)
                varied = {"id": f"{record['id']}-{copy}", "title": " ".join(title), "text": f"{text}\nCopy {copy}"}
                print(json.dumps(record | varied), file=lines)


def run(bench: Bench) -> None:
    train, output, rows = bench.data("eurlex57k/train.en"), bench.work / "found.jsonl", []
    corpora = {copies: bench.work / f"acts-{copies}.jsonl" for copies in (1, 10)}
    for copies, corpus in corpora.items():
        if not corpus.exists():
            write_varied(train, copies, corpus.with_suffix(".partial"))
            corpus.with_suffix(".partial").rename(corpus)
        timing = timed(bench.lexrubric("train", "concepts", corpus, "--output", bench.work / "trained"))
        rows.append([f"{45_000 * copies:,}", f"{timing.seconds:.0f} s", f"{timing.megabytes / 1024:.1f} GB"])
    print_table("Training at scale", ("documents", "time", "memory"), rows)

    long_act = bench.work / "long-act.txt"
    long_act.write_text(max((r["text"] for r in records(bench.data("more/acts.en"))), key=len), encoding="utf-8")
    commands = {
        "`suggest`, 45,000 acts, one core": bench.lexrubric("suggest", corpora[1], "-o", output, "--jobs", 1),
        "the same, two cores": bench.lexrubric("suggest", corpora[1], "-o", output, "--jobs", 2),
        "`suggest`, 279 recent acts": bench.lexrubric("suggest", bench.data("test/recent.en"), "-o", output),
        f"`suggest`, one act of {long_act.stat().st_size / 1e6:.1f} MB": bench.lexrubric("suggest", long_act),
        "`--help`": bench.lexrubric("--help"),
        "`import lexrubric`": [sys.executable, "-c", "import lexrubric"],
    }
    timings = {name: timed(command, repeat=1 if corpora[1] in command else 5) for name, command in commands.items()}
    print_table("Whole processes", ("", "time"), [[name, f"{t.seconds:.2f} s"] for name, t in timings.items()])
