"""Rerunning the LSTM paper on catchphrases, beside the default engine."""

import os
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from lexrubric.api.catchphrase_training import train_catchphrases
from lexrubric.api.reading import Inputs, read_all
from lexrubric.errors import UsageError, needs_extra
from lexrubric.models import saving
from lexrubric.papers.lstm.options import EPOCHS, LstmOptions

if TYPE_CHECKING:
    from lexrubric.papers.lstm.comparison import Comparison

PathName = str | os.PathLike[str]


def compare_catchphrase_methods(
    train: Inputs,
    test: Inputs,
    *,
    vectors: PathName | None = None,
    unlabelled: Inputs | None = None,
    dictionary: PathName | None = None,
    output: PathName | None = None,
    epochs: int = EPOCHS,
    strict_stop_list: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> "Comparison":
    """Train the paper's LSTM and the default engine on the same judgments, and score both on `test`.

    Give `vectors`, a word2vec file, or `unlabelled` judgments to train vectors on, which needs gensim.
    `dictionary` is a file with a word on each line. The LSTM is saved in `output`, for use as any `model`.
    """
    if (vectors is None) == (unlabelled is None):
        remedy = "Give either --vectors, a word2vec file, or --unlabelled, judgments to train vectors on."
        raise UsageError("The LSTM needs one source of word vectors.", remedy, code="bad-option")
    options = LstmOptions(vectors, dictionary, epochs, strict_stop_list, seed, jobs)
    corpora = [read_all(inputs, jobs=jobs) for inputs in (train, test, () if unlabelled is None else unlabelled)]
    with (
        needs_extra("papers"),
        nullcontext() if output is None else saving(Path(output)) as save,
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,  # Windows cannot delete a model that is open
    ):
        from lexrubric.papers.lstm.comparison import compare

        train_default: Any = partial(train_catchphrases, output=scratch, seed=seed, jobs=jobs)
        return compare(corpora[0], corpora[1], corpora[2], options, save=save, train_default=train_default)
