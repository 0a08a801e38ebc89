"""Turning training documents into a feature space and vectors."""

from collections.abc import Sequence

import numpy as np

from lexrubric.concepts.features import CITATION, PAIR, extract
from lexrubric.concepts.lexicon import Lexicon
from lexrubric.concepts.training.knowledge import Corpus, Outline
from lexrubric.concepts.vectors import FeatureSpace, Vectors
from lexrubric.document import Document
from lexrubric.messages import track
from lexrubric.parallel import bundles, thread_map
from lexrubric.sparse.rows import Rows, offsets_of, stacked
from lexrubric.text.citations import act_of_celex

_CHUNK_CHARACTERS, _CHUNK_DOCUMENTS = 1_000_000, 4000
_MOST_FEATURES = 750_000  # roughly; the rarest go first
_DOCUMENT_FEATURES = 40  # kept of each training document, to find it as a neighbour
_HALF_LIFE = 5  # years, after which a document says half as much about how today's are indexed


def vectorise(
    documents: Sequence[Document], concept_ids: Sequence[str], lexicon: Lexicon, known: Outline, jobs: int | None
) -> tuple[FeatureSpace, Corpus]:
    def count(chunk: Sequence[Document]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        features = extract(chunk, lexicon)
        return features.offsets, features.keys.copy(), features.counts.astype(np.float16)

    chunks = list(bundles(documents, lambda d: len(d.text), size=_CHUNK_CHARACTERS, count=_CHUNK_DOCUMENTS)) or [[]]
    counted = list(track(thread_map(count, chunks, jobs), "Counting words", len(chunks)))
    acts = np.array([act_of_celex(d.identifier or d.id) for d in documents], np.int64)
    space = _feature_space([keys for _, keys, _ in counted], len(documents), known.cue_keys(acts))

    def weigh(chunk: tuple[np.ndarray, np.ndarray, np.ndarray]) -> tuple[Rows, Rows, Rows]:
        vectors = space.vectors(chunk[0], chunk[1], chunk[2].astype(np.float32))[0]
        return *vectors, vectors.weights.strongest(_DOCUMENT_FEATURES).normalised()

    counted.reverse()
    parts = zip(*thread_map(weigh, (counted.pop() for _ in chunks), jobs), strict=True)
    weights, cues, essences = map(stacked, parts)
    numbers = {id: number for number, id in enumerate(concept_ids)}
    assigned = np.array([numbers[label] for d in documents for label in d.labels], np.int32)
    labels = Rows(
        offsets_of([len(d.labels) for d in documents]), assigned, np.ones(len(assigned), np.float32), len(numbers)
    )
    return space, Corpus(Vectors(weights, cues), essences, labels, _recency(documents), acts)


def _feature_space(chunks: list[np.ndarray], document_count: int, cue_keys: np.ndarray) -> FeatureSpace:
    """Cues first, then the other features from the commonest down, so that the busiest share a cache line."""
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
    if (excess := usable.sum() - _MOST_FEATURES) > 0:
        usable &= frequency - frequency_needed >= np.partition((frequency - frequency_needed)[usable], excess)[excess]
    is_cue |= usable & (keys & CITATION > 0)
    chosen = np.flatnonzero(usable | is_cue)
    chosen = chosen[np.lexsort((-frequency[chosen], ~is_cue[chosen]))]
    rarities = np.log((document_count + 1) / (frequency[chosen] + 1)) + 1
    return FeatureSpace(keys[chosen], np.rint(16 * rarities * usable[chosen]).astype(np.uint8), int(is_cue.sum()))


def _recency(documents: Sequence[Document]) -> np.ndarray:
    """1 for the latest documents, and for those with no date."""
    years = np.array([d.year or np.nan for d in documents], np.float32)
    latest = np.nanquantile(years, 0.99) if not np.isnan(years).all() else 0
    return np.nan_to_num(0.5 ** (np.maximum(latest - years, 0) / _HALF_LIFE), nan=1).astype(np.float32)
