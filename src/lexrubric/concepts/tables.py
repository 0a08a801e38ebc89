"""All that a stage has learned below its re-ranker.

A *cue* is a feature that points to a concept even if no training document has it: a term, a word of a concept's name,
or the number of a training act.
"""

from typing import NamedTuple

import numpy as np

from lexrubric.concepts.embeddings import Embeddings
from lexrubric.concepts.terms import KIND_COUNT
from lexrubric.sparse.products import Table

# Two of the cue tables give each concept several columns: `concept * channels + channel`.
MENTION_CHANNELS = 2 * KIND_COUNT  # the kind of term, in the text and then in the title
NAME, RELIABILITY, CITED = 0, 2, 4  # the hints, each in the text and, plus one, in the title
HINT_CHANNELS = 6


class Tables(NamedTuple):
    """Each table's comment says: rows → columns."""

    documents: Table  # feature → training document
    labels: Table  # training document → concept
    recency: np.ndarray  # of each training document: 1 for the latest
    centroids: Table  # feature → concept: the mean of the concept's documents
    weights: Table  # feature → concept: the linear models
    biases: np.ndarray
    mentions: Table  # cue → concept and channel: which terms name it
    hints: Table  # cue → concept and channel: its name's words, how reliable its terms are, the acts that carry it
    citations: np.ndarray  # of each cue: whether it is the number of an act
    pointers: Table  # cue → concept: mentions and hints in one number, to draw up the shortlist
    companions: Table  # concept → concept: how often the one is assigned with the other
    kin: Table  # concept → concept: nearness in the thesaurus
    groups: np.ndarray  # a number for each concept's microthesaurus
    traits: np.ndarray  # a row a concept: what holds of it whatever the document
    trait_names: tuple[str, ...]
    embeddings: Embeddings | None
