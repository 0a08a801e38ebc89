"""Writing results."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from lexrubric.batch.reading import as_results
from lexrubric.batch.writing import frame_of, write_batch
from lexrubric.document import Document, Failure, Result
from lexrubric.writers import Kind


def write(
    results: Result | Document | Iterable[Result | Document | Failure],
    output: str | os.PathLike[str] | BinaryIO | None = None,
    *,
    format: str | None = None,
    kind: Kind | None = None,
    inputs: Sequence[str | os.PathLike[str]] = (),
    resume: bool = False,
) -> int:
    """Write results to a file, a binary stream or standard output, and return the number of failures among them.

    Documents are written with their text. Without `format`, the file's suffix decides. A file is written whole or not
    at all, and never over a document, model, index, vocabulary or list that was read, or one of `inputs`. Failures,
    notes and repeated ids are logged.

    What `suggest_all` and its like make of named files is kept beside the output until that is whole, and `resume`
    goes on from where an earlier call stopped.
    """
    outcomes = as_results([results] if isinstance(results, Result | Document) else results)
    return write_batch(outcomes, output, format=format, kind=kind, inputs=inputs, resume=resume)


def to_frame(results: Iterable[Any] | Result | Document) -> Any:
    """A pandas DataFrame with the rows and columns that a CSV file would have. A failure is a row with its cause.

    It takes what the `_all` functions yield, and also the list that `suggest`, `catchphrases` or `similar` returns.
    """
    return frame_of(results)
