"""From whatever a caller gives to documents: one, or a batch that can be resumed."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from lexrubric.batch.run import error_of
from lexrubric.batch.stream import Batch, Description
from lexrubric.batch.tasks import TaskBatch
from lexrubric.document import Document, Failure, Result, Source
from lexrubric.errors import InputError, UsageError
from lexrubric.protected import protect

if TYPE_CHECKING:
    from lexrubric.readers import Columns

Input = str | os.PathLike[str] | Document
Inputs = Input | Mapping[str, Any] | Iterable[Input | Mapping[str, Any] | Failure]
"""Paths, documents and records. A data frame counts as its records."""

_SAMPLE = 20  # values of a column
_CELEX_PREFIX = "celex:"
_FILE_NAME = r"(?i)celex:\S+|.+\.(?:pdf|x?html?|xml|akn|txt|md|docx?|odt|rtf|jsonl?|[ct]sv|xlsx?|ods|zip|gz|xz|p7m)"


@dataclass(frozen=True)
class Fetching:
    """How an input such as "celex:32016R0679" is downloaded."""

    fetch_act: Callable[[str, str | None, str | None], Document]
    lang: str | None
    endpoint: str | None

    def __call__(self, given: str) -> Document | Failure:
        celex = given[len(_CELEX_PREFIX) :].strip().upper()
        try:
            return self.fetch_act(celex, self.lang, self.endpoint)
        except InputError as error:
            return Failure.of(error, celex, given)


def read_batch(
    inputs: Inputs, *, jobs: int | None = None, columns: "Columns | None" = None, fetching: Fetching | None = None
) -> Batch[Document | Failure]:
    """Every document of the inputs, lazily and in order."""
    if isinstance(inputs, Batch):
        return inputs
    if _is_column_of_texts(inputs):
        inputs = cast(Any, inputs).to_frame("text")
    is_one = (
        isinstance(inputs, str | bytes | Mapping | io.IOBase) or not isinstance(inputs, Iterable) or _is_frame(inputs)
    )
    given: Any = [_checked(inputs)] if is_one else inputs
    lang = fetching.lang if fetching else None

    def after(skip: int, half_read: bool = False) -> Iterator[Any]:
        from lexrubric.readers import Columns, read_inputs

        items = _readable(given, columns or Columns(), fetching)
        documents = read_inputs(items, jobs=jobs, columns=columns, skip=skip, lang=lang, half_read=half_read)
        return map(_with_row, documents) if columns and columns.keep else documents

    def describe() -> Description | None:
        from lexrubric.readers.sources.stamps import stamp_inputs

        if not isinstance(given, Collection) or not all(map(_is_path, given)):
            return None
        found = stamp_inputs(list(map(os.fspath, given)), columns)
        endpoint = fetching.endpoint if fetching and any(map(_is_celex, given)) else None
        options = [columns, lang, endpoint]
        return None if found is None else {"command": "read", "inputs": found, "reading options": options}

    paths = list(filter(_is_path, given)) if isinstance(given, Collection) else []
    needs_whole_rows = columns and (columns.keep or columns.path)
    return Batch(after, describe, paths, None if needs_whole_rows else partial(after, 0, half_read=True))


def _readable(given: Iterable[Any], columns: "Columns", fetching: Fetching | None) -> Iterator[Any]:
    """The inputs as the readers take them: records become documents, and a CELEX number a call that fetches it."""
    records = None
    for position, item in enumerate(map(_checked, given)):
        if isinstance(item, Document | Failure | str | os.PathLike):
            yield partial(fetching, str(item)) if fetching and _is_celex(item) else item
            continue
        if records is None:
            from lexrubric.readers.corpora.frames import PythonRecords

            records = PythonRecords(columns)
        yield from records.in_frame(item) if _is_frame(item) else [records.document(item, position)]


def _with_row(item: Document | Failure) -> Document | Failure:
    """Where columns are kept, a document that comes from no table has one: its id."""
    from lexrubric.readers.corpora.rows import Row, Table

    if isinstance(item.source, Row):
        return item
    return replace(item, source=Row.keeping(Source.of(item.source), Table(("id",)), [item.id]))


def only_document(documents: Iterable[Document | Failure], name: object) -> Document:
    """The document of an input that must hold exactly one, with its language."""
    from lexrubric.text.language import with_detected_language

    found = list(islice(documents, 2))
    if len(found) != 1:
        what, code = ("several documents", "several-documents") if found else ("no document", "empty")
        raise UsageError(f"{name} holds {what}. Use read_all().", code=code)
    if isinstance(found[0], Failure):
        raise error_of(found[0])
    return with_detected_language(found[0])


def as_document(document: Document | str | Mapping[str, Any]) -> Document:
    """Calls that take one document take its text as well, a Path, or a record."""
    if isinstance(document, Document):
        return document
    if isinstance(document, os.PathLike):
        return only_document(read_batch(document, jobs=1), document)
    if _is_record(document):
        return only_document(read_batch([document], jobs=1), "The record")
    if not isinstance(document, str):
        raise UsageError(
            f"Give one Document or text, not {type(document).__name__}. The _all functions take many.",
            code="wrong-type",
        )
    if len(document) < 1000 and (re.fullmatch(_FILE_NAME, document) or _is_file_name(document)):
        raise UsageError(
            f"{document!r} looks like a file's name, not its text. Give lexrubric.read({document!r}).",
            code="name-as-text",
        )
    return from_text(document)


def from_text(text: str) -> Document:
    """The text is left as it is, so that offsets count in what the caller gave."""
    from lexrubric.readers.metadata.completion import completed

    return completed(Document(text))


def as_results(items: Iterable[Result | Document | Failure]) -> Iterator[Result | Failure]:
    """A document becomes a result that holds only its text and language. A batch stays one that can be resumed."""
    if isinstance(items, TaskBatch):
        return items
    return items.through(partial(map, _as_result)) if isinstance(items, Batch) else map(_as_result, items)


def read_list(path: str | os.PathLike[str]) -> str:
    """The text of a user's list, such as of stop phrases, in whatever encoding it was saved."""
    from lexrubric.readers.decoding import decode

    protect(path)
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        code = "missing-file" if isinstance(error, FileNotFoundError) else "unreadable"
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the name.", code=code) from error
    except InputError as error:
        raise UsageError(f"{path}: {error.cause}", error.remedy, code=error.code) from error


def _as_result(item: Result | Document | Failure) -> Result | Failure:
    if isinstance(item, Result | Failure):
        return item
    if not isinstance(item, Document):
        raise UsageError(
            f"Results and documents can be written, not {type(item).__name__}. "
            "Give what suggest_all or its like yields, or Result(document, concepts=...).",
            code="wrong-type",
        )
    from lexrubric.text.language import with_detected_language

    return Result(with_detected_language(item))


def _checked(item: object) -> Any:
    if not (isinstance(item, Document | str | os.PathLike | Failure) or _is_record(item) or _is_frame(item)):
        raise UsageError(
            f"An input is a path or a Document, a dict or a DataFrame, not {type(item).__name__}. "
            "Wrap a text in Document.",
            code="wrong-type",
        )
    return item


def _is_file_name(text: str) -> bool:
    """A plain word stays a text, even if a file or folder happens to have that name."""
    return bool(re.search(r"[./\\]", text) and re.search(r"\w", text)) and os.path.exists(text)  # noqa: PTH110


def _is_record(item: Any) -> bool:
    """A dict, a named tuple, or a row of a pandas frame."""
    is_row = (
        hasattr(item, "dtype")
        and isinstance(getattr(item, "index", 0), Iterable)
        and all(isinstance(key, str) for key in item.index)
    )
    return isinstance(item, Mapping) or hasattr(item, "_asdict") or is_row


def _is_column_of_texts(item: Any) -> bool:
    """Such as `frame["text"]`. Any other column is a list of paths, and a row is a record."""
    if not (hasattr(item, "dtype") and hasattr(item, "to_frame")):
        return False
    from lexrubric.readers.corpora.headers import NAMES, header_key
    from lexrubric.readers.corpora.values import may_be_path

    if isinstance(item.name, str) and header_key(item.name) in NAMES["text"]:
        return True
    values = [value for value in islice(item, _SAMPLE) if isinstance(value, str)]
    is_sentence = (value.count(" ") > 2 and not may_be_path(value) and not _is_file_name(value) for value in values)
    return not _is_record(item) and any(is_sentence)


def _is_frame(item: object) -> bool:
    """Of pandas, Polars or Arrow, none of which need be installed."""
    return any(hasattr(type(item), method) for method in ("itertuples", "iter_rows", "to_batches"))


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def _is_celex(item: object) -> bool:
    return isinstance(item, str) and item.lower().startswith(_CELEX_PREFIX)
