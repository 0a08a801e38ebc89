"""Rerunning the LSTM paper on catchphrases, beside the default engine."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lexrubric.api.catchphrase_training import evaluate_catchphrases, train_catchphrases
from lexrubric.api.reading import Inputs, read_all, read_list
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError, needs_extra
from lexrubric.evaluation.report import Report
from lexrubric.messages import log

PUBLISHED: Mapping[str, float] = {"map": 0.0931, "recall": 0.0988}
"""The paper's own figures, on IRLeD's 300 test judgments."""

EPOCHS = 10
Location = str | os.PathLike[str]


@dataclass(frozen=True)
class Comparison:
    lstm: Report
    default: Report
    failures: tuple[Failure, ...]


def compare_catchphrase_methods(
    train: Inputs,
    test: Inputs,
    *,
    vectors: Location | None = None,
    unlabelled: Inputs | None = None,
    dictionary: Location | None = None,
    output: Location | None = None,
    epochs: int = EPOCHS,
    strict_stop_list: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Comparison:
    """Train the paper's LSTM and the default engine on the same judgments, and score both on `test`.

    Give `vectors`, a word2vec file, or `unlabelled` judgments to train vectors on, which needs gensim.
    `dictionary` is a file with a word on each line. The LSTM is saved in `output`, for use as any `model`.
    """
    if (vectors is None) == (unlabelled is None):
        raise UsageError("Give either --vectors, a word2vec file, or --unlabelled, judgments to train vectors on.")
    from lexrubric import models
    from lexrubric.phrases.corpus import prepare

    with needs_extra("papers"):
        from lexrubric.papers.lstm import restore, training
        from lexrubric.papers.lstm.cleaning import Dictionary
        from lexrubric.papers.lstm.vectors import read_vectors, train_vectors

        words = Dictionary.parse(read_list(dictionary)) if dictionary else Dictionary.english()

    if output is not None:
        models.check_destination(Path(output))
    judgments, failures = prepare(read_all(train, jobs=jobs))
    held_out, more_failures = prepare(read_all(test, jobs=jobs))
    if other := next((judgment for judgment in judgments if judgment.lang not in ("en", None)), None):
        raise UsageError(f"{other.source or other.id} is in {other.lang}, and the paper's method is for English only.")

    if vectors is not None:
        known = read_vectors(Path(vectors), words)
    else:
        known = train_vectors(_texts(read_all(unlabelled or (), jobs=jobs), more_failures), words, seed)
    stored = training.train(judgments, words, known, epochs=epochs, strict=strict_stop_list, seed=seed)
    if output is not None:
        models.save(stored, Path(output))
    lstm = evaluate_catchphrases(held_out, model=restore(stored), jobs=jobs)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows keeps a mapped file
        ranker = train_catchphrases(judgments, folder, seed=seed, jobs=jobs)
        default = evaluate_catchphrases(held_out, model=ranker, jobs=jobs)
    for failure in lstm.failures:
        log.error(failure)
    return Comparison(lstm, default, (*failures, *more_failures, *lstm.failures))


def _texts(items: Iterable[Document | Failure], failures: list[Failure]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Failure):
            log.error(item)
            failures.append(item)
        else:
            yield item.text
