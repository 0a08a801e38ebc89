"""The shipped concept model on national law, in each language, on new law, and adapted to an institution's papers."""

import json
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.annif import records
from benchmarks.harness import Bench, print_table, timed

_TESTS = ("national/test", "psp/test.cs", "dekamer/test.nl", "acquis/test", "eurlex57k/test.en", "eurlex57k/test.nl")
_BUILD = Path(__file__).parent.parent / "scripts" / "build_concept_model.py"
_LAST_YEAR = 2023
_HIGH_SCORE = 0.6


def run(bench: Bench) -> None:
    reports = {test: _evaluated(bench, bench.data(test)) for test in _TESTS}
    rows = [[f"`{test}`", *_measures(report)] for test, report in reports.items()]
    if bench.slow:
        rows += [["acts of 2024-2026, trained up to 2023", *_measures(_on_later_acts(bench))]]
    print_table("The shipped model", ("test set", "RP@5", "micro-F1", "calibration error"), rows)

    laws = Counter(law["lang"] for law in records(bench.data("national/test")))
    national, acquis = (reports[test]["tables"]["By language"] for test in ("national/test", "acquis/test"))
    rows = [
        [lang, laws[lang], *(table[lang]["rp@5"] if lang in table else "" for table in (national, acquis))]
        for lang in sorted({*national, *acquis})
    ]
    print_table("RP@5 by language", ("language", "national laws", "`national/test`", "`acquis/test`"), rows)
    _trust(bench)
    _adapting(bench)


def _evaluated(bench: Bench, corpus: Path, *options: str | Path) -> dict[str, Any]:
    return json.loads(subprocess.check_output(bench.lexrubric("evaluate", corpus, "--format", "json", *options)))


def _measures(report: dict[str, Any]) -> list[float]:
    return [report["measures"][name] for name in ("rp@5", "micro_f1", "calibration_error")]


def _written(path: Path, documents: Any) -> Path:
    path.write_text("".join(json.dumps(record) + "\n" for record in documents))
    return path


def _on_later_acts(bench: Bench) -> dict[str, Any]:
    model = bench.work / "earlier"
    timed([sys.executable, _BUILD, bench.shared, "--last-year", _LAST_YEAR, "--output", model])
    acts = (act for lang in ("en", "fr", "nl") for act in records(bench.data(f"test/recent.{lang}")))
    later = _written(bench.work / "later.jsonl", (act for act in acts if act["year"] > _LAST_YEAR))
    return _evaluated(bench, later, "--model", model)


def _trust(bench: Bench) -> None:
    """How far high scores and certainties can be believed, on the national laws and on as many EU acts."""
    laws = _suggested(bench, list(records(bench.data("national/test"))))
    high = _hits(laws, _HIGH_SCORE)
    rows = [["national concepts scored 0.6 or more that are right", sum(high) / len(high)]]
    mixes = {"the national laws alone": laws}
    for test in ("eurlex57k/test.en", "acquis/test"):
        acts = list(records(bench.data(test)))
        mixes[f"those and `{test}`"] = laws + _suggested(bench, acts[:: len(acts) // len(laws)][: len(laws)])
    for name, mix in mixes.items():
        surest = sorted(mix, key=lambda pair: -pair[0]["certainty"])[: len(mix) // 5]
        f1 = 2 * sum(_hits(surest)) / (len(_hits(surest)) + sum(len(law["labels"]) for _, law in surest))
        rows += [[f"micro-F1 of the surest fifth of {name}", f1]]
    print_table("Scores and certainty", ("", "share"), rows)


def _suggested(bench: Bench, laws: list[dict]) -> list[tuple[dict, dict]]:
    """Each law, after what the shipped model finds in it."""
    output = bench.work / "found.jsonl"
    timed(bench.lexrubric("suggest", _written(bench.work / "laws.jsonl", laws), "-o", output))
    return list(zip(map(json.loads, output.read_bytes().splitlines()), laws, strict=True))


def _hits(pairs: list[tuple[dict, dict]], least: float = 0) -> list[bool]:
    return [c["id"] in law["labels"] for found, law in pairs for c in found["concepts"] if c["score"] >= least]


def _adapting(bench: Bench) -> None:
    model, rows = bench.work / "trained", []
    for name, lang, sizes in (("dekamer", "nl", (50, 500, None)), ("psp", "cs", (None,))):
        papers, test = list(records(bench.data(f"{name}/train.{lang}"))), f"{name}/test.{lang}"
        for size in (size or len(papers) for size in sizes):
            sample = _written(bench.work / "sample.jsonl", islice(papers[:: len(papers) // size], size))
            rows += [[f"`{test}`", size]]
            for way in ((), ("--from", "shipped")):
                timed(bench.lexrubric("train", "concepts", sample, "--output", model, *way))
                rows[-1] += [_evaluated(bench, bench.data(test), "--model", model)["measures"]["rp@5"]]
            rows[-1] += [_evaluated(bench, bench.data("acquis/test"), "--model", model)["measures"]["rp@5"]]
    header = ("test set", "training documents", "trained afresh", "`--from shipped`", "that model on `acquis/test`")
    print_table("RP@5 after training", header, rows)
