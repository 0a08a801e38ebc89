"""The tables that a model draws from its thesaurus and its training documents, the linear weights apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexrubric.concepts.features import CITATION, IN_TITLE, act_keys, term_keys, word_keys
from lexrubric.concepts.tables import CITED, HINT_CHANNELS, MENTION_CHANNELS, NAME, RELIABILITY, Tables
from lexrubric.concepts.terms import KIND_COUNT
from lexrubric.concepts.training.linear import PRIOR
from lexrubric.concepts.training.recipes import Recipe
from lexrubric.concepts.vectors import FeatureSpace, Vectors
from lexrubric.parallel import slices, thread_map
from lexrubric.sparse.products import Table, best_products, products_at, table_of
from lexrubric.sparse.rows import Rows, from_entries, from_grid, stacked
from lexrubric.text.lexicon import Lexicon
from lexrubric.thesaurus import Concept

_DOCUMENTS_A_FEATURE = 150  # so that the search for neighbours does not slow down as the corpus grows
_LEAST_OF_A_NEIGHBOUR = 0.45  # importance; the other versions of a document would crowd out all else
_KIND_STRENGTH = np.array([1.0, 0.8, 0.4, 0.3])  # of a term, by its kind


class Outline(NamedTuple):
    """What the thesaurus alone says about the concepts."""

    name_concepts: np.ndarray  # an entry for each word of each name
    name_keys: np.ndarray
    name_shares: np.ndarray  # the rarer words of a name have more of it
    kin: Rows
    groups: np.ndarray
    traits: dict[str, np.ndarray]

    def cue_keys(self, acts: np.ndarray) -> np.ndarray:
        terms = term_keys(np.arange(len(self.groups) * KIND_COUNT))
        keys = np.sort(np.concatenate([terms, self.name_keys, act_keys(acts[acts > 0])]))
        keys = keys[np.append(True, keys[1:] != keys[:-1])]  # many times quicker than `np.unique`
        return np.column_stack([keys, keys | IN_TITLE]).ravel()


class Corpus(NamedTuple):
    """The training documents as numbers, a row each."""

    vectors: Vectors
    essences: Rows  # the strongest few features
    labels: Rows
    recency: np.ndarray
    importance: np.ndarray  # 1, or less for one of several versions of a document
    acts: np.ndarray  # the number by which others cite it, or 0


def outline(concepts: Sequence[Concept], lexicon: Lexicon, kin: Rows) -> Outline:
    names = lexicon.read([concept.labels.get(lexicon.own, "") for concept in concepts], lexicon.own)[1]
    lengths = np.diff(names.bounds)
    owners = np.repeat(np.arange(len(concepts)), lengths)
    _, word, uses = np.unique(names.meanings, return_inverse=True, return_counts=True)
    rarity = np.log(1 + max(len(concepts), 1000) / uses)[word]
    totals = np.bincount(owners, rarity, len(concepts))
    groups = np.unique([(*c.microthesauri, "")[0] for c in concepts], return_inverse=True)[1].astype(np.int32)
    generality = np.log1p(np.bincount(kin.columns, kin.values, len(concepts)))
    traits = {
        "generality": generality,
        "name_length": np.minimum(lengths, 4) / 4,
        "name_rarity": totals / np.maximum(lengths, 1) / 9,
    }
    return Outline(owners, word_keys(names.meanings), rarity / totals[owners], kin, groups, traits)


def kinship(concepts: Sequence[Concept]) -> Rows:
    """Where a walk of one or two steps along the hierarchy and the related terms ends."""
    numbers = {concept.id: number for number, concept in enumerate(concepts)}

    def links(targets: list[Sequence[str]]) -> sparse.csr_array:
        starts = np.arange(len(concepts)).repeat(list(map(len, targets)))
        ends = np.array([numbers.get(id, -1) for ids in targets for id in ids], np.int64)
        entries = np.ones((ends >= 0).sum(), np.float32), (starts[ends >= 0], ends[ends >= 0])
        return sparse.csr_array(entries, (len(concepts),) * 2).minimum(1)

    broader, related = links([c.broader for c in concepts]), links([c.related for c in concepts])
    steps = broader.maximum(0.5 * related.maximum(related.T).maximum(broader.T))
    step = sparse.csr_array(steps / np.sqrt(1 + steps.sum(axis=1))[:, None])
    return _without_diagonal(step + 0.5 * step @ step).strongest(16)


def learn(
    corpus: Corpus, included: np.ndarray, space: FeatureSpace, known: Outline, recipe: Recipe, jobs: int | None
) -> Tables:
    """The tables of the documents that `included` marks, with no linear weights or embeddings yet."""
    concept_count = len(known.groups)
    essences, labels = (rows.where(included[rows.owners]) for rows in (corpus.essences, corpus.labels))
    importance = corpus.importance
    members, by_document = labels.transposed(), table_of(essences)
    frequency = np.bincount(labels.columns, importance[labels.owners], concept_count)
    lately = np.bincount(labels.columns, (importance * corpus.recency**2)[labels.owners], concept_count)

    def centroids_of(concepts: slice) -> Rows:
        some = members.part(concepts)
        some = some.valued((importance * (0.3 + corpus.recency))[some.columns])
        return from_grid(*best_products(some, by_document, recipe.centroid_features), essences.width).normalised()

    chunks = slices(concept_count, max(512, concept_count // 16))
    centroids = stacked(list(thread_map(centroids_of, chunks, jobs))).transposed()
    assigned = sparse.csr_array((labels.values, labels.columns, labels.offsets), (labels.height, concept_count))
    weighted = assigned * (importance * (0.2 + corpus.recency))[:, None]
    companions = _without_diagonal((weighted.T @ assigned) / (1 + weighted.sum(axis=0))[:, None]).strongest(24)
    mentions, hints, pointers, named, sightings = _cue_tables(corpus, included, members, space, known)
    traits = known.traits | {
        "frequency": np.log1p(frequency) / 6,
        "usually_named": named,
        "recent_frequency": np.log1p(lately) / 4,
        "unused": frequency == 0,
        "novel": (frequency == 0) & (sightings < 0.5),  # no training document carries or names it
    }
    findable = essences.where(importance[essences.owners] >= _LEAST_OF_A_NEIGHBOUR)
    return Tables(
        documents=table_of(findable.transposed().strongest(_DOCUMENTS_A_FEATURE)),
        labels=table_of(labels.where(importance[labels.owners] >= _LEAST_OF_A_NEIGHBOUR)),
        recency=corpus.recency,
        centroids=table_of(centroids),
        weights=table_of(centroids.part(slice(0, 0))),
        biases=np.full(concept_count, PRIOR, np.float32),
        mentions=mentions,
        hints=hints,
        citations=space.keys[: space.cue_count] & (CITATION | IN_TITLE) == CITATION,
        pointers=pointers,
        companions=table_of(companions),
        kin=table_of(known.kin),
        groups=known.groups,
        traits=np.column_stack(list(traits.values())).astype(np.float32),
        trait_names=tuple(traits),
        embeddings=None,
    )


def _cue_tables(
    corpus: Corpus, included: np.ndarray, members: Rows, space: FeatureSpace, known: Outline
) -> tuple[Table, Table, Table, np.ndarray, np.ndarray]:
    """Mentions, hints and pointers, and for each concept how often its own documents name it, and how often any do."""
    concept_count = len(known.groups)
    concept, kind = np.divmod(np.arange(concept_count * KIND_COUNT), KIND_COUNT)
    terms = term_keys(np.arange(len(concept)))
    term_columns = np.column_stack([space.number(terms | field).reshape(-1, KIND_COUNT) for field in (0, IN_TITLE)])

    cues = corpus.vectors.cues
    attention = included * corpus.importance * (0.2 + corpus.recency)
    cues = cues.valued(cues.values / (cues.values + 1) * np.repeat(attention, np.diff(cues.offsets)))
    seen = np.bincount(cues.columns, cues.values, space.cue_count)[term_columns]
    right = products_at(members, table_of(cues), term_columns)[0]
    # Zero where nothing is known; otherwise, how often a term that occurs is also assigned.
    reliability = np.sqrt((right + 0.05 * np.minimum(seen, 1)) / (seen + 1))
    named = right[:, :KIND_COUNT].sum(axis=1) / (
        1 + np.bincount(members.owners, attention[members.columns], concept_count)
    )

    citable = included & (corpus.acts > 0) & (corpus.importance >= _LEAST_OF_A_NEIGHBOUR)
    cited = corpus.labels.where(citable[corpus.labels.owners])
    acts, cited_owners = act_keys(corpus.acts[cited.owners]), cited.owners
    # Translations of an act, and a directive and a decision of one number, share a citation.
    copies = np.unique(corpus.acts * citable, return_inverse=True, return_counts=True)
    citers = np.bincount(cues.columns, cues.values, space.cue_count)[space.number(acts)]
    inherited = 1 / copies[2][copies[1]][cited_owners]

    mentions, hints, pointers = [], [], []
    for field, emphasis in ((0, 1.0), (IN_TITLE, 1.5)):
        term, name, act = (space.number(keys | field) for keys in (terms, known.name_keys, acts))
        own = slice(field * KIND_COUNT, (field + 1) * KIND_COUNT)
        trust, in_vain = reliability[:, own].ravel(), np.maximum(seen[:, own] - right[:, own], 0).ravel()
        noise = 1 / (1 + 0.1 * np.log1p(in_vain) + 8 * in_vain / (20 + attention.sum()))  # "regulation" is in most acts
        # An act that everyone cites, such as the rules on committees, says little about the one that cites it.
        heritage = inherited if field else inherited / (1 + citers / 30) ** 0.5
        mentions += [(term, concept * MENTION_CHANNELS + field * KIND_COUNT + kind, np.ones(len(term)))]
        hints += [
            (name, known.name_concepts * HINT_CHANNELS + NAME + field, known.name_shares),
            (term, concept * HINT_CHANNELS + RELIABILITY + field, trust),
            (act, cited.columns * HINT_CHANNELS + CITED + field, heritage),
        ]
        pointers += [
            (term, concept, emphasis * (0.6 * _KIND_STRENGTH[kind] * noise + trust)),
            (name, known.name_concepts, emphasis * 0.3 * known.name_shares),
            (act, cited.columns, emphasis * 0.5 * heritage),
        ]

    def table(parts: list[tuple[np.ndarray, np.ndarray, np.ndarray]], channels: int) -> Table:
        rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        kept = values != 0
        return table_of(
            from_entries(rows[kept], columns[kept], values[kept], space.cue_count, concept_count * channels)
        )

    return table(mentions, MENTION_CHANNELS), table(hints, HINT_CHANNELS), table(pointers, 1), named, seen.sum(axis=1)


def _without_diagonal(matrix: sparse.sparray) -> Rows:
    matrix = sparse.csr_array(matrix)
    rows = Rows(
        matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32), matrix.shape[1]
    )
    return rows.where(rows.columns != rows.owners)
