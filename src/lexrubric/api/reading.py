"""Reading documents."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from lexrubric.document import Document, Failure, Result
from lexrubric.errors import InputError, UsageError

if TYPE_CHECKING:
    from lexrubric.readers import Columns

Input = str | os.PathLike[str] | Document
Inputs = Input | Iterable[Input | Failure]

_CELEX_PREFIX = "celex:"


def read_all(
    inputs: Inputs,
    *,
    jobs: int | None = None,
    columns: "Columns | None" = None,
    lang: str | None = None,
    endpoint: str | None = None,
) -> Iterator[Document | Failure]:
    """Every document in files, folders, archives and corpora, in order. One that cannot be read is a Failure.

    `columns` names the columns of tables. An input such as "celex:32016R0679" is fetched in `lang` (by default
    English) from `endpoint` (by default the Publications Office). Nothing else uses the network.
    """
    from lexrubric.readers import read_inputs

    given = [inputs] if isinstance(inputs, str | os.PathLike | Document) else inputs
    fetched = (
        _fetch(item, lang, endpoint) if isinstance(item, str) and item.lower().startswith(_CELEX_PREFIX) else item
        for item in given
    )
    return read_inputs(fetched, jobs=jobs, columns=columns)


def read(path: str | os.PathLike[str], *, lang: str | None = None, endpoint: str | None = None) -> Document:
    """The one document in a file, with its language. `lang` and `endpoint` are for "celex:...", as in `read_all`."""
    found = list(islice(read_all(path, jobs=1, lang=lang, endpoint=endpoint), 2))
    if len(found) != 1:
        raise UsageError(f"{path} holds {'several documents' if found else 'no document'}. Use read_all().")
    if isinstance(found[0], Failure):
        raise InputError(str(found[0]))
    return _with_detected_language(found[0])


def as_read(documents: Iterable[Document | Failure]) -> Iterator[Result | Failure]:
    """The documents as results that hold only their text and language, for `write`."""
    return (Result(_with_detected_language(item)) if isinstance(item, Document) else item for item in documents)


def as_document(document: Document | str) -> Document:
    """Calls that take one document take its text as well. Offsets then count in that text as it was given."""
    if isinstance(document, os.PathLike):
        return read(document)
    if not isinstance(document, str):
        return document
    from lexrubric.readers.title import find_title

    return Document(document, find_title(document))


def _with_detected_language(document: Document) -> Document:
    if document.lang:
        return document
    from lexrubric.text.language import detect_language

    return replace(document, lang=detect_language(f"{document.title}\n{document.text}"))


def _fetch(given: str, lang: str | None, endpoint: str | None) -> Document | Failure:
    from lexrubric import eurlex
    from lexrubric.text.language_codes import language_code

    celex = given[len(_CELEX_PREFIX) :].strip().upper()
    try:
        return eurlex.fetch_act(celex, language_code(lang or "en") or lang or "en", endpoint or eurlex.DEFAULT_ENDPOINT)
    except InputError as error:
        return Failure(celex, given, str(error))
