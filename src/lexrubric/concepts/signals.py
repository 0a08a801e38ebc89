"""Each document's candidate concepts, and the signals from which the re-ranker judges them."""

from typing import NamedTuple

import numpy as np

from lexrubric.concepts.lexicon import TERM_KINDS
from lexrubric.concepts.network import probability
from lexrubric.concepts.vectors import Vectors
from lexrubric.sparse.products import Table, best_products, products_at
from lexrubric.sparse.rows import Rows, from_grid

_QUERY_FEATURES = 60
_NEIGHBOURS = 30

# The cue tables give each concept several columns: `concept * channels + channel`.
MENTION_CHANNELS = 2 * TERM_KINDS  # the kind of term, in the text and then in the title
NAME, RELIABILITY, CITED = 0, 2, 4  # each in the text and, plus one, in the title
HINT_CHANNELS = 6


class Knowledge(NamedTuple):
    """All that a model has learned below the re-ranker. Each table's comment says: rows → columns."""

    documents: Table  # feature → training document
    labels: Table  # training document → concept
    recency: np.ndarray  # of each training document: 1 for the latest
    centroids: Table  # feature → concept
    weights: Table  # feature → concept
    biases: np.ndarray
    mentions: Table  # cue → concept and channel
    hints: Table  # cue → concept and channel
    citations: np.ndarray  # of each cue: whether it is the number of an act
    pointers: Table  # cue → concept: how strongly it suggests a candidate
    companions: Table  # concept → concept: how often the one comes with the other
    kin: Table  # concept → concept: nearness in the thesaurus
    groups: np.ndarray  # a number for each concept's microthesaurus
    traits: np.ndarray  # a row a concept; see training/knowledge.py


class Shortlist(NamedTuple):
    """Tables with a row a document."""

    candidates: np.ndarray  # -1 fills a row
    query: Rows
    neighbours: np.ndarray
    similarities: np.ndarray


def shortlist(
    vectors: Vectors, knowledge: Knowledge, *, also: np.ndarray | None = None, selves: np.ndarray | None = None
) -> Shortlist:
    """`also` are further candidates. `selves` numbers training documents, which are not their own neighbours."""
    query = vectors.weights.strongest(_QUERY_FEATURES)
    neighbours, similarities = best_products(query, knowledge.documents, _NEIGHBOURS)
    if selves is not None:
        similarities[neighbours == selves[:, None]] = 0
    voters = from_grid(neighbours, _shares(similarities, 2), knowledge.documents.width)
    pointed = best_products(_presence(vectors.cues), knowledge.pointers, 24)
    sources = [  # the neighbours' concepts, the nearest centroids, what the text names or cites, and the kin of that
        best_products(voters, knowledge.labels, 36)[0],
        best_products(query, knowledge.centroids, 24)[0],
        pointed[0],
        best_products(from_grid(pointed[0], pointed[1] ** 2, knowledge.kin.height), knowledge.kin, 8)[0],
    ]
    candidates = np.sort(np.hstack(sources if also is None else [*sources, also]))
    candidates[:, 1:][candidates[:, 1:] == candidates[:, :-1]] = -1
    return Shortlist(candidates, query, neighbours, similarities)


class Signals(NamedTuple):
    table: np.ndarray  # a row for each candidate of each document, in the order of the shortlist
    plain: np.ndarray  # for each of those, log-odds that hold for text unlike the training documents
    standing: np.ndarray  # and a rough score, 1 for its document's best
    novel: np.ndarray  # and whether the training documents neither carry nor name its concept
    familiarity: np.ndarray  # how like the training documents each document is
    citations: np.ndarray  # and how many known acts it cites


def signals(
    vectors: Vectors, listed: Shortlist, knowledge: Knowledge, foreignness: np.ndarray, earlier: np.ndarray | None
) -> Signals:
    """`earlier` are the candidates' probabilities under the model that this one adapts."""
    candidates, similarities, real = listed.candidates, listed.similarities, listed.candidates >= 0
    presence, counts = _presence(vectors.cues), vectors.cues.valued(np.log1p(vectors.cues.values))
    mentions = products_at(counts, knowledge.mentions, candidates, MENTION_CHANNELS)
    hints = products_at(presence, knowledge.hints, candidates, HINT_CHANNELS)
    pointed = products_at(presence, knowledge.pointers, candidates)[0]
    centroid = products_at(listed.query, knowledge.centroids, candidates)[0]
    linear = products_at(vectors.weights, knowledge.weights, candidates)[0] + knowledge.biases[candidates]
    linear[~real] = -2
    recency = np.append(knowledge.recency, np.float32(0))[listed.neighbours]
    votes = [
        products_at(from_grid(listed.neighbours, shares, knowledge.labels.height), knowledge.labels, candidates)[0]
        for shares in (_shares(similarities, 2), _shares(similarities, 12), _shares(similarities * (0.3 + recency), 4))
    ]
    traits = knowledge.traits[candidates].transpose(2, 0, 1)
    named = pointed / _best(pointed)
    likely = real * (0.7 * probability(5 * linear + 0.5) + 0.3 * votes[0])
    standing = likely / _best(likely)
    named_kin, named_group = _context(named**2, candidates, knowledge, knowledge.kin)

    about_candidates = [
        linear,
        linear - linear.max(axis=1, keepdims=True),
        standing,
        np.log1p(np.argsort(np.argsort(-likely, kind="stable")), dtype=np.float32) / 3,
        *np.sqrt(votes),
        3 * centroid,
        centroid / _best(centroid),
        *mentions,
        *hints[:CITED],
        *np.sqrt(hints[CITED:]),
        named,
        named_kin,
        named_group,
        *_context(likely, candidates, knowledge, knowledge.companions, knowledge.kin),
        *traits,
    ]
    if earlier is not None:
        about_candidates += [np.log(earlier + 0.003) / 3, earlier / _best(earlier)]
    closeness = similarities.mean(axis=1, keepdims=True)
    citations = np.diff(vectors.cues.where(knowledge.citations[vectors.cues.columns]).offsets)
    about_documents = [
        _best(similarities),
        closeness / _best(similarities),
        (_shares(similarities, 4) * recency).sum(axis=1, keepdims=True),
        np.log1p(likely.sum(axis=1, keepdims=True)),
        _best(likely),
        np.minimum(_best(hints[CITED + 1]), 1),
        np.log1p(np.diff(vectors.cues.offsets))[:, None] / 5,
        np.log1p(mentions[:TERM_KINDS].sum(axis=(0, 2)))[:, None] / 3,
        np.log1p(mentions[TERM_KINDS:].sum(axis=(0, 2)))[:, None],
        foreignness[:, None],
    ]
    # Few terms and round coefficients, since a fitted network would learn the habits of its own indexers.
    plain = (
        0.4 * np.log(named + 0.05)
        + 0.6 * np.log(pointed + 0.05)
        + 1.6 * linear
        + 0.2 * traits[0]
        + 0.3 * named_group
        + 0.2
    )
    familiarity = np.log(closeness + 0.01) + np.log(_best(likely) + 0.05)
    return Signals(
        _columns(about_candidates + about_documents, real),
        plain[real],
        np.maximum(standing, named)[real],
        traits[-1][real],
        familiarity[:, 0],
        citations,
    )


def _context(likely: np.ndarray, candidates: np.ndarray, knowledge: Knowledge, *links: Table) -> list[np.ndarray]:
    """How much the other candidates speak for each: those linked to it, and those of its microthesaurus."""
    leading = from_grid(candidates, np.where(likely > 0.1 * _best(likely), likely, 0), len(knowledge.groups))
    group_count = int(knowledge.groups.max()) + 1
    cells = knowledge.groups[candidates] + group_count * np.arange(len(candidates))[:, None]
    in_group = np.bincount(cells.ravel(), likely.ravel())[cells] - likely
    return [
        np.sqrt(np.maximum(support, 0))
        for support in (*(products_at(leading, link, candidates)[0] for link in links), in_group)
    ]


def _presence(cues: Rows) -> Rows:
    """A count as a degree of presence: a tenth occurrence adds little."""
    return cues.valued(cues.values / (cues.values + 1))


def _best(values: np.ndarray) -> np.ndarray:
    return np.maximum(values.max(axis=1, keepdims=True), 1e-6)


def _shares(similarities: np.ndarray, sharpness: int) -> np.ndarray:
    weights = (similarities / _best(similarities)) ** sharpness
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)


def _columns(tables: list[np.ndarray], real: np.ndarray) -> np.ndarray:
    planes = np.empty((len(tables), *real.shape), np.float32)
    for plane, table in zip(planes, tables, strict=True):
        plane[:] = table
    return planes.reshape(len(tables), -1).T[real.ravel()]
