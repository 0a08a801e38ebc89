"""fastText word vectors: from a file, or trained on the training split."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexrubric.errors import UsageError, needs_extra
from lexrubric.files import READ_ERRORS
from lexrubric.papers.failures import one_line
from lexrubric.papers.vector_files import wanted_vectors


def train_vectors(sentences: Iterable[Sequence[str]], vocabulary: Sequence[str]) -> np.ndarray:
    """A row for each word. Like fastText's published vectors: CBOW, with character 5-grams."""
    with needs_extra("papers"):
        import fasttext

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sentences.txt"
        # Boilerplate counts once. A second thread would make the vectors differ from run to run.
        path.write_text("\n".join(dict.fromkeys(map(" ".join, sentences))) + "\n", encoding="utf-8")
        buckets = min(10 * len(vocabulary), 2_000_000)
        model = fasttext.train_unsupervised(
            str(path), model="cbow", dim=100, minn=5, maxn=5, minCount=1, bucket=buckets, thread=1, verbose=0
        )
    return _look_up(model, vocabulary)


def read_vectors(path: Path, vocabulary: Sequence[str]) -> np.ndarray:
    """A row for each word, from a binary model (.bin) or a text file (.vec, also compressed); zero if it has none."""
    try:
        if path.suffix.lower() != ".bin":
            return _read_text(path, vocabulary)
        with needs_extra("papers"):
            import fasttext

        return _look_up(fasttext.load_model(str(path)), vocabulary)
    except (*READ_ERRORS, ValueError) as error:
        raise UsageError(
            f"Cannot read word vectors from {path} ({one_line(error)}). Give a fastText .vec, .vec.gz or .bin file.",
            code="unreadable",
        ) from error


def _look_up(model: Any, vocabulary: Sequence[str]) -> np.ndarray:
    return np.array([model.get_word_vector(word) for word in vocabulary], np.float32)


def _read_text(path: Path, vocabulary: Sequence[str]) -> np.ndarray:
    wanted = set(vocabulary)
    found: dict[str, np.ndarray] = {}
    for written, vector in wanted_vectors(path, lambda written: written.lower() in wanted):
        # Our words are in lower case: "France" serves for "france" unless the file has that too.
        if (word := written.lower()) == written or word not in found:
            found[word] = vector
    if not found:
        raise ValueError("it has no word of the corpus")
    missing = np.zeros_like(next(iter(found.values())))
    return np.stack([found.get(word, missing) for word in vocabulary])
