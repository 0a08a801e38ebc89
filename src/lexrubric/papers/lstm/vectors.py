"""Word vectors for the words of a dictionary: read from a word2vec file, or trained with gensim."""

from collections.abc import Iterable, Iterator
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from lexrubric.errors import UsageError
from lexrubric.files import READ_ERRORS, open_compressed
from lexrubric.messages import log, track
from lexrubric.papers.lstm.cleaning import Dictionary
from lexrubric.parallel import slices

Vectors = dict[str, np.ndarray]

_DIMENSIONS = 300  # as Google News
_LONGEST_WORD = 1000  # bytes
_NUMERIC = frozenset(b"0123456789+-.eE \t\r")


def read_vectors(path: Path, dictionary: Dictionary) -> Vectors:
    """From word2vec's binary or text format, plain, .gz or .xz. Other words are skipped, so the file may be huge."""
    vectors: Vectors = {}
    try:
        with open_compressed(path) as stream:
            count, dimensions = map(int, stream.readline(100).split())
            for word, vector in track(_entries(stream, count, dimensions, dictionary), "Word vectors", count):
                if vector is not None:
                    vectors.setdefault(word, vector)
    except (*READ_ERRORS, ValueError) as error:
        cause = getattr(error, "strerror", None) or "it is cut short, or in another format"
        raise UsageError(f"Cannot read word vectors from {path}: {cause}. Give a word2vec file.") from error
    if not vectors:
        raise UsageError(f"{path} has no vector for any word of the dictionary. Give lower-case English vectors.")
    return vectors


def train_vectors(texts: Iterable[str], dictionary: Dictionary, seed: int) -> Vectors:
    try:
        from gensim.models import Word2Vec
    except ModuleNotFoundError as error:
        raise UsageError(
            "Training vectors needs gensim, which no extra has (it is LGPL). Give --vectors, or pip install gensim."
        ) from error

    sentences: list[list[str]] = []
    for text in track(texts, "Cleaning"):
        words = [dictionary.words[word] for word in dictionary.clean(text).words.tolist()]
        sentences += [words[part] for part in slices(len(words), 10_000)]  # gensim ignores the rest of a longer one
    model = Word2Vec(vector_size=_DIMENSIONS, seed=seed, workers=1)  # more workers would make it vary from run to run
    model.build_vocab(sentences)
    if not model.wv.index_to_key:
        raise UsageError("The unlabelled text is too little to train word vectors on. Give more judgments.")
    log.info(f"Training vectors for {len(model.wv):,} words on {model.corpus_total_words:,} words of text.")
    model.train(sentences, total_examples=len(sentences), epochs=model.epochs)
    return dict(zip(model.wv.index_to_key, model.wv.vectors, strict=True))


def _entries(
    stream: BinaryIO, count: int, dimensions: int, dictionary: Dictionary
) -> Iterator[tuple[str, np.ndarray | None]]:
    if not 0 < dimensions <= 10_000:
        raise ValueError
    buffered = BufferedReader(cast(BufferedReader, stream), 1 << 20)
    # The two formats share their header. In text, what follows the first word is a line of numbers.
    numbers = buffered.peek().split(b"\n", 1)[0].partition(b" ")[2]
    is_text = _NUMERIC.issuperset(numbers) and len(numbers) >= 2 * dimensions - 1
    for _ in range(count):
        word = _word(buffered)
        values = buffered.readline() if is_text else buffered.read(4 * dimensions)
        if not values:
            raise ValueError
        if word not in dictionary.positions:
            yield word, None
            continue
        vector = np.array(values.split(), np.float32) if is_text else np.frombuffer(values, "<f4")
        if len(vector) != dimensions or not np.isfinite(vector).all():
            raise ValueError
        yield word, vector


def _word(stream: BufferedIOBase) -> str:
    word = bytearray()
    while (byte := stream.read(1)) != b" ":
        if not byte or len(word) > _LONGEST_WORD:
            raise ValueError
        word += byte
    return word.strip().decode(errors="replace")
