"""Scoring a concept model at each level of its thesaurus."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from lexrubric.batch.trial import run_trial
from lexrubric.concepts.labelled import labelled
from lexrubric.concepts.scoring import ConceptScorer
from lexrubric.concepts.selection import Choice, Selector
from lexrubric.document import Document, Failure, Suggestion
from lexrubric.evaluation.concepts import Tally, by_frequency, calibration_error, headline_measures, rank_measures
from lexrubric.evaluation.ranking import hits, r_precision_at
from lexrubric.evaluation.report import Miss, Report
from lexrubric.thesaurus import LEVELS, Thesaurus

_KS = (1, 3, 5, 10)
_WORST = 10  # documents
_TROUBLED = 20  # concepts
AVERAGES = (
    "P@k, RP@k and nDCG@k are means over documents. Precision, recall and micro-F1 pool every assignment. "
    "Macro-F1 is the mean over the labels that are gold or assigned at least once. "
    "Calibration error is that of each document's best five scores, in ten bins."
)


def assess(
    scorer: ConceptScorer, thesaurus: Thesaurus, items: Iterable[Document | Failure], lang: str | None, jobs: int | None
) -> Report:
    manifest, arrays = scorer.stored.manifest, scorer.stored.arrays
    documents, failures = labelled(items, thesaurus, manifest["languages"], lang)
    levels = LEVELS if thesaurus.microthesauri else LEVELS[:1]
    best_few, assigned_set = Choice(limit=max(_KS), threshold=0, evidence=False), Choice(evidence=False)
    choices = [replace(choice, level=level) for level in levels for choice in (best_few, assigned_set)]
    selectors = [Selector(manifest["concepts"], thesaurus, manifest["threshold"], choice) for choice in choices]

    def select(chunk: Sequence[Document]) -> list[tuple[tuple[Suggestion, ...], ...]]:
        ranking = scorer.rank(chunk)
        return list(zip(*(selector.select(ranking) for selector in selectors), strict=True))

    trial = run_trial(select, [*documents, *failures], "labels", jobs)
    selections = list(zip(*(outcome or [()] * len(choices) for outcome in trial.outcomes), strict=True))
    ids = [[[suggestion.id for suggestion in row] for row in rows] for rows in selections]

    ranking_table: dict[str, dict[str, float]] = {}
    set_table: dict[str, dict[str, float]] = {}
    for level, ranked, assigned in zip(levels, ids[::2], ids[1::2], strict=True):
        gold = [{x for label in d.labels for x in thesaurus.at_level(label, level)} for d in documents]
        if usable := [row for row in zip(ranked, assigned, gold, strict=True) if row[2]]:
            ranked_rows, assigned_rows, gold_rows = zip(*usable, strict=True)
            tally = Tally.of(assigned_rows, gold_rows)
            ranking_table[level] = rank_measures(ranked_rows, gold_rows, _KS)
            set_table[level] = tally.micro(tally.labels) | {"macro_f1": tally.macro_f1(tally.labels)}

    ranked, assigned, gold = ids[0], ids[1], [set(document.labels) for document in documents]
    tally = Tally.of(assigned, gold)
    tables = {"Ranking": ranking_table, "Assigned sets": set_table}
    if "frequencies" in arrays:
        frequencies = dict(zip(manifest["concepts"], arrays["frequencies"].tolist(), strict=True))
        tables["By a concept's number of training documents"] = by_frequency(tally, frequencies)
    if troubled := _most_errors(tally, thesaurus):
        tables["The concepts with the most errors"] = troubled
    if len(languages := sorted({document.lang or "" for document in documents})) > 1:
        rows = list(zip(ranked, assigned, gold, strict=True))
        tables["By language"] = {
            lang: headline_measures(*zip(*compress(rows, (d.lang == lang for d in documents)), strict=True))
            for lang in languages
        }

    best_five = [(s.score, s.id in wanted) for row, wanted in zip(selections[0], gold, strict=True) for s in row[:5]]
    error = calibration_error([score for score, _ in best_five], [right for _, right in best_five])
    measures = headline_measures(ranked, assigned, gold) | {"calibration_error": error}
    worst, trained_on = _worst(documents, ranked, thesaurus), arrays.get("fingerprints")
    return trial.report(
        "concepts", scorer.stored.name, measures, AVERAGES, tables=tables, worst=worst, trained_on=trained_on
    )


def _most_errors(tally: Tally, thesaurus: Thesaurus) -> dict[str, dict[str, float]]:
    errors = tally.gold + tally.assigned - tally.right - tally.right
    return {
        f"{id} {thesaurus.label(id) or id}": {
            "gold": tally.gold[id],
            "missed": tally.gold[id] - tally.right[id],
            "wrong": tally.assigned[id] - tally.right[id],
            "f1": tally.macro_f1([id]),
        }
        for id in sorted(errors, key=lambda id: (-errors[id], id))[:_TROUBLED]
    }


def _worst(documents: Sequence[Document], ranked: Sequence[Sequence[str]], thesaurus: Thesaurus) -> tuple[Miss, ...]:
    def named(ids: Sequence[str], leaving: Sequence[str]) -> tuple[str, ...]:
        return tuple(thesaurus.label(id) or id for id in ids if id not in leaving)

    scores = [r_precision_at(hits(row, d.labels), len(d.labels), 5) for row, d in zip(ranked, documents, strict=True)]
    return tuple(
        Miss(
            documents[at].id,
            scores[at],
            named(documents[at].labels, ranked[at][:5]),
            named(ranked[at][:5], documents[at].labels),
        )
        for at in np.argsort(scores, kind="stable")[:_WORST].tolist()
        if scores[at] < 1
    )
