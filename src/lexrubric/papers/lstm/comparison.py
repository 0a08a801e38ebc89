"""Training the LSTM and the default engine on the same judgments, and scoring both."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexrubric.batch.notices import report_failures
from lexrubric.batch.reading import read_list
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.evaluation.report import Report
from lexrubric.models import StoredModel
from lexrubric.papers.lstm import training
from lexrubric.papers.lstm.cleaning import Dictionary
from lexrubric.papers.lstm.engine import Engine
from lexrubric.papers.lstm.options import LstmOptions
from lexrubric.papers.lstm.vectors import read_vectors, train_vectors
from lexrubric.phrases.proposals import PhraseModel
from lexrubric.phrases.scoring import score_model
from lexrubric.phrases.training.corpus import prepare

Items = Iterable[Document | Failure]


@dataclass(frozen=True)
class Comparison:
    lstm: Report
    default: Report
    failures: tuple[Failure, ...]


def compare(
    train: Items,
    test: Items,
    unlabelled: Items,
    options: LstmOptions,
    *,
    save: Callable[[StoredModel], None] | None,
    train_default: Callable[[list[Document]], PhraseModel],
) -> Comparison:
    """`unlabelled` is read only if the options name no file of vectors."""
    words = Dictionary.parse(read_list(options.dictionary)) if options.dictionary else Dictionary.english()
    judgments, failures = prepare(train)
    held_out, test_failures = prepare(test)
    failures += test_failures
    if other := next((judgment for judgment in judgments if judgment.lang not in ("en", None)), None):
        message = f"{other.source or other.id} is in {other.lang}, and the paper's method is for English only."
        raise UsageError(message, code="unsupported-language")

    if options.vectors is not None:
        vectors = read_vectors(Path(options.vectors), words)
    else:
        vectors = train_vectors(_texts(unlabelled, failures), words, options.seed)
    report_failures(failures)
    stored = training.train(
        judgments, words, vectors, epochs=options.epochs, strict=options.strict_stop_list, seed=options.seed
    )
    if save:
        save(stored)
    lstm = score_model(Engine(stored), held_out, jobs=options.jobs)
    report_failures(lstm.failures)
    default = score_model(train_default(judgments), held_out, jobs=options.jobs)
    return Comparison(lstm, default, (*failures, *lstm.failures))


def _texts(items: Items, failures: list[Failure]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Failure):
            failures.append(item)
        else:
            yield item.text
