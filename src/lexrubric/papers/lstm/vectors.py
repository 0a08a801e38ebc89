"""Word vectors for the words of a dictionary: read from a word2vec file, or trained with gensim."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from lexrubric.errors import UsageError
from lexrubric.files import READ_ERRORS
from lexrubric.messages import log, track
from lexrubric.papers.failures import one_line
from lexrubric.papers.lstm.cleaning import Dictionary
from lexrubric.papers.vector_files import wanted_vectors
from lexrubric.parallel import slices

Vectors = dict[str, np.ndarray]

_DIMENSIONS = 300  # as Google News
_LONGEST_SENTENCE = 10_000  # words; gensim ignores the rest of a longer one


def read_vectors(path: Path, dictionary: Dictionary) -> Vectors:
    """From word2vec's binary or text format, plain, .gz or .xz."""
    vectors: Vectors = {}
    try:
        for word, vector in wanted_vectors(path, dictionary.positions.__contains__):
            vectors.setdefault(word, vector)
    except (*READ_ERRORS, ValueError) as error:
        raise UsageError(
            f"Cannot read word vectors from {path} ({one_line(error)}). Give a word2vec file.", code="unreadable"
        ) from error
    if not vectors:
        raise UsageError(
            f"{path} has no vector for any word of the dictionary. Give lower-case English vectors.",
            code="unsupported-language",
        )
    return vectors


def train_vectors(texts: Iterable[str], dictionary: Dictionary, seed: int) -> Vectors:
    try:
        from gensim.models import Word2Vec
    except ModuleNotFoundError as error:
        raise UsageError(
            "Training vectors needs gensim, which no extra has (it is LGPL).",
            "Give --vectors, or pip install gensim.",
            code="missing-extra",
        ) from error

    sentences: list[list[str]] = []
    for text in track(texts, "Cleaning"):
        words = [dictionary.words[word] for word in dictionary.clean(text).words.tolist()]
        sentences += [words[part] for part in slices(len(words), _LONGEST_SENTENCE)]
    model = Word2Vec(vector_size=_DIMENSIONS, seed=seed, workers=1)  # more workers would make it vary from run to run
    model.build_vocab(sentences)
    if not model.wv.index_to_key:
        raise UsageError(
            "The unlabelled text is too little to train word vectors on. Give more judgments.", code="too-few-documents"
        )
    log.info(f"Training vectors for {len(model.wv):,} words on {model.corpus_total_words:,} words of text.")
    model.train(sentences, total_examples=len(sentences), epochs=model.epochs)
    return dict(zip(model.wv.index_to_key, model.wv.vectors, strict=True))
