"""Reading the files that the rows of a table name."""

import os
import re
import stat
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from lexrubric.document import Document, Failure, Source
from lexrubric.errors import InputError
from lexrubric.readers.corpora.rows import Linked, Row
from lexrubric.readers.origin import Columns, Member, Origin, storable
from lexrubric.readers.sources.unpacking import Found, unpack


def with_linked_files(
    items: Iterable[Any], parse: Callable[[Iterable[Any]], Iterator[Document | Failure]]
) -> Iterator[Document | Failure]:
    """`parse(items)`, with each linked row's file parsed in its place. Every row gives exactly one outcome."""
    rows: deque[Linked | None] = deque()

    def opened() -> Iterator[Any]:
        for item in items:
            rows.append(item if type(item) is Linked else None)
            yield _content(item) if type(item) is Linked else item

    for parsed in parse(opened()):
        yield parsed if (row := rows.popleft()) is None else _joined(row, parsed)


def linked_file(row: Linked) -> str:
    """The path in a cell, as people paste it, counted from the table's folder."""
    given = row.path.strip('"')
    if given.lower().startswith("file:"):
        from urllib.request import url2pathname

        given = url2pathname(re.sub("(?i)^file:(?://localhost|//(?=/))?", "", given))
    folder = os.path.dirname(Source.of(row.source).file)  # noqa: PTH120
    # A sheet made on one system may be read on another, with other slashes and another form of accents.
    slashed = given.replace("\\", "/")
    spellings = (given, slashed, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD")))
    paths = [os.path.join(folder, os.path.expanduser(path)) for path in dict.fromkeys(spellings)]  # noqa: PTH111, PTH118
    return next(filter(os.path.exists, paths), paths[0])


def _content(row: Linked) -> Found:
    table = Source.of(row.source)
    try:
        if table.file and Path(table.name) != Path(storable(table.file)):
            raise InputError("the table is inside an archive. Unpack that first.", code="path-not-followed")
        if re.match("(?i)https?://", row.path):
            raise InputError(
                "addresses are not fetched. Save the document and give its file.", code="path-not-followed"
            )
        path = linked_file(row)
        _check_is_file(file := Path(path))
        origin = Origin(row.path, Source(storable(path), file=path))
        found = list(islice(unpack(Member(origin, lambda: file.open("rb")), Columns()), 2))
        if len(found) != 1:
            raise InputError("holds several documents, and a row takes one. Give each a row.", code="several-documents")
        return found[0]
    except InputError as error:
        return Failure.of(error, row.id, row.source)


def _check_is_file(path: Path) -> None:
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise InputError("no such file. Paths count from the table's own folder.", code="missing-file") from error
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", code="unreadable") from error
    if not stat.S_ISREG(mode):
        raise InputError("not an ordinary file. Give the path of one document.", code="unreadable")


def _joined(row: Linked, parsed: Document | Failure) -> Document | Failure:
    """What the row says wins over what its file says. The source names the row, and its `file` is the linked one."""
    table, record = Source.of(row.source), row.record
    source = Source(table.name, table.place, Source.of(parsed.source).file)
    if isinstance(table, Row):
        source = Row.keeping(source, table.table, table.cells)
    if isinstance(parsed, Failure):
        return replace(parsed, id=row.id, source=source, cause=f"{row.path}: {parsed.cause}")
    names = ("title", "lang", "date", "identifier", "labels", "catchphrases", "cites", "court", "citation")
    stated = {name: value for name in names if (value := getattr(record, name))}
    if record.date and (parsed.date or "").startswith(record.date):  # the file has the day, and the row only the year
        del stated["date"]
    return replace(parsed, id=row.id, source=source, **stated)
