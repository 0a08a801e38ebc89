"""Which training documents to hold back, so that the re-ranker learns from scores of documents not yet seen."""

from collections.abc import Sequence

import numpy as np

from lexrubric.concepts.training.corpus import recency_of
from lexrubric.concepts.vectors import Vectors
from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.sparse.rows import Rows

FEWEST_DOCUMENTS = 20

_MOST_HELD = 6000  # in a round
_LONG_ACT = 15_000  # characters


def default_rounds(document_count: int) -> int:
    """Each round costs about as much as the final fit, and a large corpus gives enough examples in one."""
    return 5 if document_count < 5000 else 2 if document_count < 10_000 else 1


def held_out(documents: Sequence[Document], families: np.ndarray, rounds: int, seed: int) -> list[np.ndarray]:
    """A mask for each round. A family of duplicates and translations is held out whole."""
    count = len(documents)
    lengths = np.array([len(document.text) for document in documents])
    # Users bring recent, long documents, so those are the ones to practise on.
    interest = np.where(lengths > 0, 1, 0.3) * (1 + 3 * recency_of(documents) + 6 * (lengths > _LONG_ACT))
    share = np.minimum(interest / interest.mean() * _MOST_HELD / count, 1 / max(rounds, 5))[families]
    leaders, family = np.unique(families, return_inverse=True)
    draws = ((np.random.default_rng(seed).permutation(len(leaders)) + 0.5) / len(leaders))[family]
    masks = [draws // share == round for round in range(rounds)]
    # The latest years, held out together, show how scores fare on law that is newer than anything seen.
    years = np.array([document.year or 0 for document in documents])[families]
    if rounds > 1 and years.all():
        masks.append(years >= np.quantile(years, 0.95, method="higher"))
    return [mask for mask in masks if 0 < mask.mean() < 0.5]


def new_to(known: np.ndarray, masks: list[np.ndarray], prints: np.ndarray, families: np.ndarray) -> list[np.ndarray]:
    """Hold out only what the model being adapted has not seen, or the re-ranker would learn to trust it blindly.

    `known` are the fingerprints of its training documents.
    """
    seen = np.isin(families, families[np.isin(prints, known)])
    if len(np.unique(families[~seen & np.any(masks, axis=0)])) < FEWEST_DOCUMENTS // 2:
        raise UsageError(
            f"The model to adapt was already trained on {seen.sum()} of these {len(seen)} documents. "
            "Add new ones, or adapt a model that has not seen them.",
            code="too-few-documents",
        )
    return [mask & ~seen for mask in masks]


def as_if_translated(vectors: Vectors, random: np.random.Generator) -> Vectors:
    """What is left of documents in a language known only from the thesaurus: most cues, and few other features."""
    survival = np.where(np.arange(vectors.weights.width) < vectors.cues.width, 0.7, 0.12)
    survives = random.random(len(survival)) < survival

    def thinned(rows: Rows) -> Rows:
        return rows.where(survives[rows.columns])

    return Vectors(thinned(vectors.weights).normalised(), thinned(vectors.cues), vectors.words)
