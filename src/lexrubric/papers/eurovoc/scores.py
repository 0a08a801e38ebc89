"""What the training split says about each word, and the score of each sentence that follows from it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

from lexrubric.errors import UsageError, needs_extra
from lexrubric.papers.eurovoc.analysis import Analysis
from lexrubric.papers.eurovoc.vectors import read_vectors, train_vectors

CENTROID_THRESHOLD = 0.3


@dataclass(frozen=True)
class WordStatistics:
    """Over the content words of the training texts. Any other word counts for nothing."""

    vocabulary: Sequence[str]
    weights: np.ndarray  # a word's highest TF-IDF; for `centroid`, its IDF
    vectors: np.ndarray  # a row a word; no columns unless the order is `centroid`


def fit_statistics(
    order: str, analysis: Analysis, train: Sequence[int], labels: Sequence[Collection[str]], vectors: Path | None = None
) -> WordStatistics:
    """Learn from the texts at the positions `train` and their `labels`, and from no others."""
    with needs_extra("papers"):
        from sklearn.feature_extraction.text import TfidfTransformer

    counts = analysis.word_counts()[np.asarray(train, int)]
    if order.endswith("-lab"):
        counts = _by_label(labels) @ counts
    columns = sorted(np.unique(counts.indices), key=analysis.vocabulary.__getitem__)
    vocabulary = [analysis.vocabulary[column] for column in columns]
    no_vectors = np.zeros((len(columns), 0), np.float32)
    if not columns:
        return WordStatistics(vocabulary, np.zeros(0), no_vectors)
    tfidf = TfidfTransformer()
    matrix = tfidf.fit_transform(counts[:, columns].astype(float).sorted_indices())
    if order != "centroid":
        return WordStatistics(vocabulary, matrix.max(axis=0).toarray().ravel(), no_vectors)
    sentences = (sentence for text in train for sentence in analysis.content_words(text))
    found = read_vectors(vectors, vocabulary) if vectors else train_vectors(sentences, vocabulary)
    return WordStatistics(vocabulary, tfidf.idf_, found)


def sentence_scores(order: str, analysis: Analysis, statistics: WordStatistics) -> np.ndarray:
    """Higher goes first. A sentence with no known content word scores minus infinity."""
    columns = {word: column for column, word in enumerate(statistics.vocabulary)}
    known = np.array([(row, columns[word]) for row, word in enumerate(analysis.vocabulary) if word in columns])
    scores = np.full(len(analysis.spans), -np.inf)
    if not len(known):
        return scores
    renumber = sparse.csr_array((np.ones(len(known)), tuple(known.T)), (len(analysis.vocabulary), len(columns)))
    counts = analysis.words @ renumber
    counts.sort_indices()  # sentences with the same words then tie exactly
    if order == "centroid":
        for start, end in pairwise(analysis.first):
            scores[start:end] = _nearness(counts[start:end], statistics)
        return scores
    lengths = counts.sum(axis=1)
    scored = lengths > 0
    if order.startswith("tfidf-mean"):
        scores[scored] = (counts @ statistics.weights)[scored] / lengths[scored]
    else:
        scores[scored] = np.maximum.reduceat(statistics.weights[counts.indices], counts.indptr[:-1][scored])
    return scores


def _nearness(counts: sparse.csr_array, statistics: WordStatistics) -> np.ndarray:
    """The cosine between each sentence of one text and the centroid of the text's weightiest words."""
    words, inverse = np.unique(counts.indices, return_inverse=True)
    vectors = statistics.vectors[words].astype(float)
    nearness = np.full(counts.shape[0], -np.inf)
    if not (usable := vectors.any(axis=1)).any():
        return nearness
    tfidf = np.bincount(inverse, counts.data) * statistics.weights[words]
    tfidf *= usable / np.linalg.norm(tfidf)
    # The paper is silent on a text with no word over the threshold. Its weightiest word then stands in.
    centroid = vectors[(tfidf > CENTROID_THRESHOLD) | (tfidf == tfidf.max())].mean(axis=0)
    sums = sparse.csr_array((counts.data, inverse, counts.indptr), (counts.shape[0], len(words))) @ vectors
    norms = np.linalg.norm(sums, axis=1) * np.linalg.norm(centroid)
    return np.divide((sums * centroid).sum(axis=1), norms, out=nearness, where=norms > 0)


def _by_label(labels: Sequence[Collection[str]]) -> sparse.csr_array:
    """A row a label, marking the texts that carry it."""
    from sklearn.preprocessing import MultiLabelBinarizer

    if not any(labels):
        raise UsageError(
            "The -lab configurations learn from labels, and the corpus has none. Give a labelled one.",
            code="no-answers",
        )
    return sparse.csr_array(MultiLabelBinarizer(sparse_output=True).fit_transform(labels).T)
