"""Reading documents."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError

Input = str | os.PathLike[str] | Document
Inputs = Input | Iterable[Input | Failure]


def read_all(inputs: Inputs, *, jobs: int | None = None) -> Iterator[Document | Failure]:
    """Every document in files, folders, archives and corpora, in order. One that cannot be read is a Failure."""
    from lexrubric.readers import read_inputs

    for item in [inputs] if isinstance(inputs, str | os.PathLike | Document) else inputs:
        yield from [item] if isinstance(item, Document | Failure) else read_inputs([item], jobs=jobs)


def read(path: str | os.PathLike[str]) -> Document:
    """The one document in a file."""
    found = list(islice(read_all(path, jobs=1), 2))
    if len(found) != 1:
        raise UsageError(f"{path} holds {'several documents' if found else 'no document'}. Use read_all().")
    if isinstance(found[0], Failure):
        raise InputError(str(found[0]))
    return found[0]


def as_document(document: Document | str) -> Document:
    """Calls that take one document take its text as well."""
    return Document(document) if isinstance(document, str) else document
