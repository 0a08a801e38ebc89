"""The paper's table as Markdown and CSV, and the documents that were classified worst."""

import csv
import io
import re
import statistics
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from lexrubric.evaluation.significance import p_greater
from lexrubric.files import replacing
from lexrubric.papers.eurovoc.experiment import Experiment
from lexrubric.papers.eurovoc.measures import COMMONEST, LEVELS, Score
from lexrubric.papers.eurovoc.plot import plot
from lexrubric.papers.eurovoc.record import Record

_BASELINES = {"basic": "\\*", "basic-not": "†"}
_SIGNIFICANCE = 0.05

_METHOD = """\
Each figure is macro-F1 on the test split at a threshold of 0.5: the mean ± the sample standard deviation over the
seeds. TC is concepts, MT microthesauri, DO domains.

- **MT and DO** are derived from the concepts, not trained. A document has a microthesaurus or a domain if one of its
  concepts lies in it: its gold concepts for the truth, those that score 0.5 or more for the prediction. A concept that
  lies in several microthesauri counts for each.
- **The average spans** the labels of that level that at least one test document of the split has, each with the same
  weight. One that is never predicted scores 0.
- **\\*** beats `basic` and **†** beats `basic-not`, the unordered text with and without the title: a one-tailed t-test,
  paired by seed, at .05, with no correction for the number of tests. It needs two seeds.
- `commonest-labels` gives every document the commonest training labels, as many as a document has on average.
"""


def write_report(experiment: Experiment, folder: Path) -> list[Score]:
    """Write results.md, results.csv, results.png and worst.md for the languages whose cells are all done."""
    scores: list[Score] = []
    results, worst = ["# Results", "", _METHOD], ["# The worst-classified test documents", ""]
    for lang in (language.code for language in experiment.languages):
        record = Record(folder / lang)
        cells = {
            row: [record.cell(row, seed) or {} for seed in experiment.seeds] for row in (*experiment.rows, COMMONEST)
        }
        if not all(map(all, cells.values())):
            continue
        found = list(_scores(lang, cells))
        scores += found
        results += [f"## {lang}", "", _scale(record, cells[COMMONEST]), "", *_results_table(found), ""]
        results += [
            *markdown_table(["Filter", "Documents", "Labels"], (s.values() for s in record.read("filters.json"))),
            "",
        ]
        best = max((s for s in found if s.level == "TC" and s.configuration != COMMONEST), key=lambda s: s.mean)
        for row in dict.fromkeys(row for row in (best.configuration, "basic", "title-only") if row in cells):
            worst += [f"## {lang}, `{row}`, seed {experiment.seeds[0]}", "", *_worst_table(cells[row][0]), ""]
    files = {"results.md": "\n".join(results), "results.csv": _csv(scores), "worst.md": "\n".join(worst)}
    for name, text in files.items():
        with replacing(folder / name) as stream:
            stream.write(text.encode())
    with replacing(folder / "results.png") as stream:
        plot([score for score in scores if score.configuration != COMMONEST], stream)
    return scores


def markdown_table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    for row in (header, ["---"] * len(header), *rows):
        yield "| " + " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row) + " |"


def _scores(lang: str, cells: Mapping[str, Sequence[Mapping[str, Any]]]) -> Iterator[Score]:
    for row, runs in cells.items():
        for level in LEVELS:
            found = [run["macro_f1"][level] for run in runs]
            beats_basic, beats_basic_not = (
                p_greater(found, [run["macro_f1"][level] for run in cells[base]])
                if base in cells and base != row
                else None
                for base in _BASELINES
            )
            deviation = statistics.stdev(found) if len(found) > 1 else None
            micro = statistics.fmean(run["micro_f1"][level] for run in runs)
            yield Score(
                lang, row, level, statistics.fmean(found), deviation, beats_basic, beats_basic_not, micro, found
            )


def _scale(record: Record, runs: Sequence[Mapping[str, Any]]) -> str:
    facts, kept = record.facts(), record.read("filters.json")[-1]

    def spread(values: list[int]) -> str:
        return f"{min(values):,}" if min(values) == max(values) else f"{min(values):,} to {max(values):,}"

    spans = ", ".join(f"{spread([run['labels'][level] for run in runs])} {level}" for level in LEVELS)
    limit = facts["analysed_characters"]
    return (
        f"{kept['documents']:,} documents, {kept['labels']:,} labels, {len(runs)} seed{'s' * (len(runs) > 1)}. "
        f"A test split has {spread([run['documents'] for run in runs])} documents, "
        f"and the average spans {spans} labels. "
        f"Engine: {facts['engine']}, on the first {facts['max_tokens']:,} tokens of the encoder {facts['encoder']} "
        f"(revision {facts['encoder revision']}). Thesaurus: {facts['thesaurus']}. Corpus hash: {facts['corpus hash']}."
    ) + (f" Only the first {limit:,} characters of each text were reordered." if limit else "")


def _results_table(scores: Sequence[Score]) -> Iterator[str]:
    rows: dict[str, list[str]] = {}
    for score in scores:
        tests = zip(_BASELINES.values(), (score.p_beats_basic, score.p_beats_basic_not), strict=True)
        marks = "".join(mark for mark, p in tests if p is not None and p < _SIGNIFICANCE)
        deviation = "" if score.deviation is None else f" ± {score.deviation:.3f}"
        rows.setdefault(score.configuration, []).append(f"{score.mean:.3f}{deviation} {marks}".strip())
    micro = {score.configuration: f"{score.micro_f1:.3f}" for score in scores if score.level == "TC"}
    header = ["Configuration", *LEVELS, "TC micro-F1"]
    return markdown_table(header, ([f"`{name}`", *row, micro[name]] for name, row in rows.items()))


def _worst_table(cell: Mapping[str, Any]) -> Iterator[str]:
    def plain(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", textwrap.shorten(text, 400))

    rows = (
        [plain(d["id"]), f"{d['f1']:.2f}", *map(plain, (d["title"], "; ".join(d["missed"]), "; ".join(d["wrong"])))]
        for d in cell["worst"]
    )
    return markdown_table(["Document", "F1", "Title", "Missed", "Wrong"], rows)


def _csv(scores: Sequence[Score]) -> str:
    writer = csv.writer(stream := io.StringIO())
    writer.writerow(Score._fields)
    for *values, by_seed in scores:
        rounded = (round(value, 5) if isinstance(value, float) else value for value in values)
        writer.writerow([*rounded, " ".join(f"{value:.5f}" for value in by_seed)])
    return stream.getvalue()
