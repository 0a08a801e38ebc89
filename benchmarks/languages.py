"""The concept engine on new law, in other languages, and on another institution's papers."""

import json
import subprocess
from itertools import islice
from pathlib import Path

from benchmarks.annif import records
from benchmarks.concepts import own_scores
from benchmarks.harness import Bench, print_table, timed


def run(bench: Bench) -> None:
    def row(description: str, test: str, *options: str | Path) -> list:
        scores = own_scores(bench, bench.data(test), *options)
        command = bench.lexrubric("evaluate", bench.data(test), "--format", "json", *options)
        error = json.loads(subprocess.check_output(command))["measures"]["calibration_error"]
        return [description, f"`{test}`", scores["rp@5"], scores["micro_f1"], error]

    def trained(corpus: Path, *options: str | Path) -> tuple[str, Path]:
        timed(bench.lexrubric("train", "concepts", corpus, "--output", bench.work / "trained", *options))
        return "--model", bench.work / "trained"

    header = ("model", "test set", "RP@5", "micro-F1", "calibration error")
    tests = ("eurlex57k/test.en", "eurlex57k/test.nl", "test/recent.en", "test/recent.fr", "dekamer/test.nl")
    rows = [row("shipped", test) for test in tests]
    english = trained(bench.data("eurlex57k/train.en"), "--thesaurus", bench.shared / "thesaurus" / "eurovoc.jsonl.xz")
    rows += [row("English acts only", "eurlex57k/test.nl", *english)]
    print_table("Languages and kinds of text", header, rows)

    rows, questions, sample = [], list(records(bench.data("dekamer/train.nl"))), bench.work / "sample.jsonl"
    for size in (50, 500, len(questions)):
        spread = islice(questions[:: len(questions) // size], size)
        sample.write_text("".join(json.dumps(record) + "\n" for record in spread))
        ways = ((), ("--from", "shipped"))
        rows += [
            [size, *(own_scores(bench, bench.data("dekamer/test.nl"), *trained(sample, *way))["rp@5"] for way in ways)]
        ]
    print_table("RP@5 on `dekamer/test.nl`", ("training documents", "trained afresh", "`--from shipped`"), rows)
