"""Reading documents."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from lexrubric.batch.stream import Batch, Description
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
) -> Batch[Document | Failure]:
    """Every document in files, folders, archives and corpora, in order. One that cannot be read is a Failure.

    `columns` names the columns of tables. An input such as "celex:32016R0679" is fetched in `lang` (by default
    English) from `endpoint` (by default the Publications Office). Nothing else uses the network.
    """
    if isinstance(inputs, Batch):
        return inputs
    given = [inputs] if isinstance(inputs, str | os.PathLike | Document) else inputs

    def after(skip: int) -> Iterator[Document | Failure]:
        from lexrubric.readers import read_inputs

        items = (partial(_fetch, str(item), lang, endpoint) if _is_celex(item) else item for item in given)
        return read_inputs(items, jobs=jobs, columns=columns, skip=skip)

    def describe() -> Description | None:
        from lexrubric.readers.stamps import stamp

        if not isinstance(given, Collection) or not all(isinstance(item, str | os.PathLike) for item in given):
            return None
        found = stamp(map(os.fspath, given))
        fetched = [lang, endpoint] if any(map(_is_celex, given)) else None
        return None if found is None else {"inputs": found, "reading options": [columns, fetched]}

    return Batch(after, describe)


def read(path: str | os.PathLike[str], *, lang: str | None = None, endpoint: str | None = None) -> Document:
    """The one document in a file, with its language. `lang` and `endpoint` are for "celex:...", as in `read_all`."""
    found = list(islice(read_all(path, jobs=1, lang=lang, endpoint=endpoint), 2))
    if len(found) != 1:
        raise UsageError(f"{path} holds {'several documents' if found else 'no document'}. Use read_all().")
    if isinstance(found[0], Failure):
        raise InputError(str(found[0]))
    return _with_detected_language(found[0])


def as_read(documents: Iterable[Document | Failure]) -> Batch[Result | Failure]:
    """The documents as results that hold only their text and language, for `write`."""
    return read_all(documents).through(
        lambda items: (Result(_with_detected_language(item)) if isinstance(item, Document) else item for item in items),
        lambda: {"command": "read"},
    )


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


def _is_celex(item: object) -> bool:
    return isinstance(item, str) and item.lower().startswith(_CELEX_PREFIX)


def _fetch(given: str, lang: str | None, endpoint: str | None) -> Document | Failure:
    from lexrubric import eurlex
    from lexrubric.text.language_codes import language_code

    celex = given[len(_CELEX_PREFIX) :].strip().upper()
    try:
        return eurlex.fetch_act(celex, language_code(lang or "en") or lang or "en", endpoint or eurlex.DEFAULT_ENDPOINT)
    except InputError as error:
        return Failure(celex, given, str(error))
