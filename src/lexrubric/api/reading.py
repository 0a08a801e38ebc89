"""Reading documents."""

import io
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexrubric.batch.stream import Batch, Description
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import InputError, UsageError

if TYPE_CHECKING:
    from lexrubric.readers import Columns

Input = str | os.PathLike[str] | Document
Inputs = Input | Iterable[Input | Failure]

_CELEX_PREFIX = "celex:"
_FILE_NAME = r"(?i)celex:\S+|.+\.(?:pdf|x?html?|xml|akn|txt|md|docx?|odt|rtf|jsonl?|[ct]sv|xlsx|zip|gz|xz|p7m)"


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
    is_one = isinstance(inputs, str | bytes | Mapping | io.IOBase) or not isinstance(inputs, Iterable)
    given: Any = [_checked(inputs)] if is_one else inputs

    def after(skip: int) -> Iterator[Document | Failure]:
        from lexrubric.readers import read_inputs

        items = (partial(_fetch, str(item), lang, endpoint) if _is_celex(item) else _checked(item) for item in given)
        return read_inputs(items, jobs=jobs, columns=columns, skip=skip)

    def describe() -> Description | None:
        from lexrubric.readers.sources.stamps import stamp

        if not isinstance(given, Collection) or not all(isinstance(item, str | os.PathLike) for item in given):
            return None
        found = stamp(map(os.fspath, given))
        fetched = [lang, endpoint] if any(map(_is_celex, given)) else None
        return None if found is None else {"command": "read", "inputs": found, "reading options": [columns, fetched]}

    return Batch(after, describe)


def read(path: str | os.PathLike[str], *, lang: str | None = None, endpoint: str | None = None) -> Document:
    """The one document in a file, with its language. `lang` and `endpoint` are for "celex:...", as in `read_all`."""
    from lexrubric.text.language import with_detected_language

    found = list(islice(read_all(path, jobs=1, lang=lang, endpoint=endpoint), 2))
    if len(found) != 1:
        raise UsageError(f"{path} holds {'several documents' if found else 'no document'}. Use read_all().")
    if isinstance(found[0], Failure):
        raise InputError(str(found[0]))
    return with_detected_language(found[0])


def read_list(path: str | os.PathLike[str]) -> str:
    """The text of a user's list, such as of stop phrases, in whatever encoding it was saved."""
    from lexrubric.readers.decoding import decode

    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the name.") from error
    except InputError as error:
        raise UsageError(f"{path}: {error}") from error


def as_results(items: Iterable[Result | Document | Failure]) -> Iterator[Result | Failure]:
    """A document becomes a result that holds only its text and language. A batch stays one that can be resumed."""
    return items.through(partial(map, _as_result)) if isinstance(items, Batch) else map(_as_result, items)


def as_document(document: Document | str) -> Document:
    """Calls that take one document take its text as well, or a Path."""
    if isinstance(document, Document):
        return document
    if isinstance(document, os.PathLike):
        return read(document)
    if not isinstance(document, str):
        raise UsageError(f"Give one Document or text, not {type(document).__name__}. The _all functions take many.")
    if len(document) < 1000 and re.fullmatch(_FILE_NAME, document):
        raise UsageError(f"{document!r} looks like a file's name, not its text. Give lexrubric.read({document!r}).")
    return from_text(document)


def from_text(text: str) -> Document:
    """Offsets then count in the text as it was given."""
    from lexrubric.readers.metadata.title import find_title

    return Document(text, find_title(text))


def _as_result(item: Result | Document | Failure) -> Result | Failure:
    if isinstance(item, Result | Failure):
        return item
    if not isinstance(item, Document):
        raise UsageError(
            f"Results and documents can be written, not {type(item).__name__}. "
            "Give what suggest_all or its like yields, or Result(document, concepts=...)."
        )
    from lexrubric.text.language import with_detected_language

    return Result(with_detected_language(item))


def _checked(item: object) -> Input | Failure:
    if not isinstance(item, str | os.PathLike | Document | Failure):
        raise UsageError(f"An input is a path or a Document, not {type(item).__name__}. Wrap a text in Document.")
    return item


def _is_celex(item: object) -> bool:
    return isinstance(item, str) and item.lower().startswith(_CELEX_PREFIX)


def _fetch(given: str, lang: str | None, endpoint: str | None) -> Document | Failure:
    from lexrubric import eurlex

    celex = given[len(_CELEX_PREFIX) :].strip().upper()
    try:
        return eurlex.fetch_act(celex, lang or "en", endpoint or eurlex.DEFAULT_ENDPOINT)
    except InputError as error:
        return Failure(celex, given, str(error))
