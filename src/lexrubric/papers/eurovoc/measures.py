"""The paper's measure: macro-F1 at a threshold of 0.5, for concepts, microthesauri and domains."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from lexrubric.concepts.scoring import Ranking
from lexrubric.document import Document
from lexrubric.evaluation.concepts import Tally
from lexrubric.papers.eurovoc.corpus import THRESHOLD
from lexrubric.thesaurus import Level, Thesaurus

LEVELS: dict[str, Level] = {"TC": "concept", "MT": "microthesaurus", "DO": "domain"}
COMMONEST = "commonest-labels"  # the row that guesses without reading
WORST = 10


class Score(NamedTuple):
    """One row of the table at one level."""

    language: str
    configuration: str
    level: str
    mean: float
    deviation: float | None
    p_beats_basic: float | None
    p_beats_basic_not: float | None
    micro_f1: float
    by_seed: list[float]


def assigned(ranking: Ranking, concepts: Sequence[str]) -> list[set[str]]:
    rows = zip(ranking.concepts, ranking.scores, strict=True)
    return [{concepts[position] for position in row[scores >= THRESHOLD]} for row, scores in rows]


def commonest_labels(documents: Sequence[Document]) -> set[str]:
    """As many as a document has on average."""
    counts = Counter(label for document in documents for label in document.labels)
    return {label for label, _ in counts.most_common(round(counts.total() / len(documents)))}


def measure(documents: Sequence[Document], guesses: Sequence[set[str]], thesaurus: Thesaurus) -> dict[str, Any]:
    """One cell of the grid."""
    cell: dict[str, Any] = {"documents": len(documents), "labels": {}, "macro_f1": {}, "micro_f1": {}}
    for name, level in LEVELS.items():
        gold, given = (
            [{group for label in labels for group in thesaurus.at_level(label, level)} for labels in side]
            for side in ([document.labels for document in documents], guesses)
        )
        tally = Tally.of(given, gold)
        # Over the gold labels only, so that every configuration is averaged over the same ones.
        cell["labels"][name], cell["macro_f1"][name] = len(tally.gold), tally.macro_f1(tally.gold)
        cell["micro_f1"][name] = tally.micro(tally.labels)["micro_f1"]
    scored = [
        (2 * len(guess.intersection(d.labels)) / (len(guess) + len(d.labels)), d, guess)
        for d, guess in zip(documents, guesses, strict=True)
    ]
    cell["documents_f1"] = {document.id: round(f1, 3) for f1, document, _ in scored}
    scored.sort(key=lambda entry: (entry[0], -len(set(entry[1].labels) ^ entry[2])))

    def names(labels: Collection[str]) -> list[str]:
        return sorted(thesaurus.concepts[label].labels.get("en", label) for label in labels)

    cell["worst"] = [
        {
            "id": d.id,
            "title": d.title,
            "f1": f1,
            "missed": names(set(d.labels) - guess),
            "wrong": names(guess - set(d.labels)),
        }
        for f1, d, guess in scored[:WORST]
    ]
    return cell
