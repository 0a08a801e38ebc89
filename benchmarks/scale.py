"""Training on ten times the corpus."""

import json
import random
import re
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
    train, rows = bench.data("eurlex57k/train.en"), []
    corpora = {copies: bench.work / f"acts-{copies}.jsonl" for copies in (1, 10)}
    for copies, corpus in corpora.items():
        if not corpus.exists():
            write_varied(train, copies, corpus.with_suffix(".partial"))
            corpus.with_suffix(".partial").rename(corpus)
        timing = timed(bench.lexrubric("train", "concepts", corpus, "--output", bench.work / "trained"))
        rows.append([f"{45_000 * copies:,}", f"{timing.seconds:.0f} s", f"{timing.megabytes / 1024:.1f} GB"])
    print_table("Training at scale", ("documents", "time", "memory"), rows)
