"""Turning training documents into a feature space and vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.everyday import Everyday
from lexrubric.concepts.features import CITATION, PAIR, extract
from lexrubric.concepts.terms import TermLexicon
from lexrubric.concepts.training.recipes import Recipe
from lexrubric.concepts.training.tables import Corpus, Outline
from lexrubric.concepts.vectors import RARITY_STEPS, FeatureSpace, Vectors, counts_of
from lexrubric.document import Document
from lexrubric.messages import track
from lexrubric.parallel import bundles, thread_map
from lexrubric.sparse.rows import Rows, offsets_of, stacked
from lexrubric.text.citations import act_of_celex

_CHUNK_CHARACTERS, _CHUNK_DOCUMENTS = 1_000_000, 4000
_HALF_LIFE = 5  # years, after which a document says half as much about how today's are indexed


class Counted(NamedTuple):
    """The features of a chunk of documents."""

    offsets: np.ndarray
    keys: np.ndarray
    counts: np.ndarray  # float16, since those of the whole corpus are in memory at once


def count_features(
    documents: Sequence[Document], lexicon: TermLexicon, recipe: Recipe, everyday: Everyday | None, jobs: int | None
) -> list[Counted]:
    def count(chunk: Sequence[Document]) -> Counted:
        found = extract(chunk, lexicon)
        counts = counts_of(found, [document.lang or lexicon.own for document in chunk], recipe.constants, everyday)
        kept = np.flatnonzero(counts)
        return Counted(np.searchsorted(kept, found.offsets), found.keys[kept], counts[kept].astype(np.float16))

    chunks = list(bundles(documents, lambda d: len(d.text), size=_CHUNK_CHARACTERS, count=_CHUNK_DOCUMENTS)) or [[]]
    return list(track(thread_map(count, chunks, jobs), "Counting words", len(chunks)))


def vectorise(
    documents: Sequence[Document],
    concept_ids: Sequence[str],
    lexicon: TermLexicon,
    known: Outline,
    recipe: Recipe,
    everyday: Everyday | None,
    embedded: np.ndarray,
    jobs: int | None,
) -> tuple[FeatureSpace, Corpus]:
    counted = count_features(documents, lexicon, recipe, everyday, jobs)
    acts = np.array([act_of_celex(d.identifier or d.id) for d in documents], np.int64)
    chosen = _chosen_features([chunk.keys for chunk in counted], len(documents), known.cue_keys(acts), recipe)
    space = FeatureSpace(*chosen, recipe.constants, everyday, embedded)

    def weigh(chunk: Counted) -> tuple[Rows, ...]:
        vectors = space.vectors(chunk.offsets, chunk.keys, chunk.counts.astype(np.float32))[0]
        return *vectors, vectors.weights.strongest(recipe.document_features).normalised()

    counted.reverse()
    parts = zip(*thread_map(weigh, (counted.pop() for _ in range(len(counted))), jobs), strict=True)
    *vectors, essences = map(stacked, parts)
    labels, recency = label_rows(documents, concept_ids), recency_of(documents)
    return space, Corpus(Vectors(*vectors), essences, labels, recency, np.ones_like(recency), acts)


def word_rows(
    documents: Sequence[Document],
    lexicon: TermLexicon,
    recipe: Recipe,
    everyday: Everyday | None,
    embedded: np.ndarray,
    jobs: int | None,
) -> Rows:
    """Only the weights of the features that have embeddings."""
    space = FeatureSpace(embedded[:1], np.zeros(1, np.uint8), 0, recipe.constants, everyday, embedded)
    counted = count_features(documents, lexicon, recipe, everyday, jobs)
    return stacked(
        [space.vectors(offsets, keys, counts.astype(np.float32))[0].words for offsets, keys, counts in counted]
    )


def label_rows(documents: Sequence[Document], concept_ids: Sequence[str]) -> Rows:
    numbers = {id: number for number, id in enumerate(concept_ids)}
    assigned = np.array([numbers[label] for document in documents for label in document.labels], np.int32)
    offsets = offsets_of([len(document.labels) for document in documents])
    return Rows(offsets, assigned, np.ones(len(assigned), np.float32), len(numbers))


def _chosen_features(
    chunks: list[np.ndarray], document_count: int, cue_keys: np.ndarray, recipe: Recipe
) -> tuple[np.ndarray, np.ndarray, int]:
    """Keys, rarities and the number of cues. Cues come first, then the rest from the commonest down.

    The busiest features thus share a cache line.
    """
    every = np.concatenate([*chunks, cue_keys])
    every.sort()
    starts = np.flatnonzero(np.append(True, every[1:] != every[:-1]))
    keys, frequency = every[starts], np.diff(starts, append=len(every))
    is_cue = np.zeros(len(keys), np.bool_)
    is_cue[np.searchsorted(keys, cue_keys)] = True
    frequency -= is_cue
    fewest = 1 + (document_count > 1000) + (document_count > 20_000)
    frequency_needed = np.where(keys & PAIR, fewest + 1, fewest)
    usable = frequency >= frequency_needed
    if (excess := usable.sum() - recipe.most_features) > 0:
        usable &= frequency - frequency_needed >= np.partition((frequency - frequency_needed)[usable], excess)[excess]
    is_cue |= usable & (keys & CITATION > 0)
    chosen = np.flatnonzero(usable | is_cue)
    chosen = chosen[np.lexsort((-frequency[chosen], ~is_cue[chosen]))]
    rarities = np.log((document_count + 1) / (frequency[chosen] + 1)) + 1
    return keys[chosen], np.rint(RARITY_STEPS * rarities * usable[chosen]).astype(np.uint8), int(is_cue.sum())


def recency_of(documents: Sequence[Document]) -> np.ndarray:
    """1 for the latest documents, and for those with no date."""
    years = np.array([d.year or np.nan for d in documents], np.float32)
    latest = np.nanquantile(years, 0.99) if not np.isnan(years).all() else 0
    return np.nan_to_num(0.5 ** (np.maximum(latest - years, 0) / _HALF_LIFE), nan=1).astype(np.float32)
