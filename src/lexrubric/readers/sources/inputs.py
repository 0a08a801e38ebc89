"""Turning what the user names into documents."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from lexrubric.document import Document, Failure, Source
from lexrubric.errors import InputError
from lexrubric.readers.origin import Columns, Member, Origin
from lexrubric.readers.pool import parse_all
from lexrubric.readers.sources.linked import with_linked_files
from lexrubric.readers.sources.members import PARTIAL_SUFFIX, unreadable, walk
from lexrubric.readers.sources.unpacking import Found, unpack

Input = str | os.PathLike[str] | Document
"""A path, "-" for standard input, or a document that is already read."""
Fetch = Callable[[], Document | Failure]


def read_inputs(
    inputs: Iterable[Input | Failure | Fetch],
    *,
    jobs: int | None = None,
    columns: Columns | None = None,
    skip: int = 0,
    lang: str | None = None,
    half_read: bool = False,
) -> Iterator[Document | Failure]:
    """Every document of the inputs, lazily and in order. What cannot be read becomes a Failure in its place.

    The first `skip` are passed over without being fetched or parsed. `lang` is the language of any scans, which
    is otherwise detected. With `half_read`, a line of JSON Lines may come as a `RecordLine`, for the caller to finish.
    """
    found = islice(found_in(inputs, columns or Columns(), half_read), skip, None)
    fetched = (item() if callable(item) else item for item in found)
    parse = partial(parse_all, jobs=jobs, lang=lang)
    return with_linked_files(fetched, parse) if columns and columns.path else parse(fetched)


def read_all_bytes(
    data: bytes, name: str, *, columns: Columns | None = None, lang: str | None = None
) -> Iterator[Document | Failure]:
    """Every document in the bytes of a file, archive or corpus. `name` is only used in ids and messages."""
    return parse_all(unpack(Member(Origin.named(name), lambda: io.BytesIO(data)), columns or Columns()), 1, lang=lang)


def read_bytes(data: bytes, name: str) -> Document:
    """The one document in the bytes of a file. `name` is only used as its id and in messages.

    Raises InputError if there is none, or more than one.
    """
    documents = read_all_bytes(data, name)
    first = next(documents, None) or Failure(name, name, "holds no document.", "empty")
    if isinstance(first, Failure):
        raise InputError(str(first), code=first.code)
    if next(documents, None):
        raise InputError(f"{name}: holds several documents. Give them one at a time.", code="several-documents")
    return first


def found_in(
    inputs: Iterable[Input | Failure | Fetch], columns: Columns, half_read: bool = False
) -> Iterator[Found | Fetch]:
    for item in inputs:
        if isinstance(item, Document | Failure) or callable(item):
            yield item
            continue
        for member in _members(os.fspath(item)):
            if isinstance(member, Failure):
                yield member
            else:
                yield from unpack(member._replace(origin=replace(member.origin, half_read=half_read)), columns)


def _members(given: str) -> Iterator[Member | Failure]:
    if given.endswith(PARTIAL_SUFFIX):  # caught by a *
        return
    origin, path = Origin.named(given, file=given), Path(given)
    try:
        if given == "-":
            standard_input: Any = nullcontext(sys.stdin.buffer)
            yield Member(Origin("-", Source("standard input")), lambda: standard_input)
        elif given and path.is_dir():
            members = walk(path, origin)
            yield next(members, None) or origin.failure(
                InputError("the folder holds no files. Check the path.", code="empty")
            )
            yield from members
        elif given and path.exists():
            yield Member(origin, lambda: path.open("rb"))
        elif matches := expanded(given):
            for match in matches:
                yield from _members(match)
        else:
            yield origin.failure(InputError(_not_found(given), code="missing-file"))
    except (OSError, ValueError) as error:
        yield origin.failure(unreadable(error))


def expanded(pattern: str) -> list[str]:
    """Windows leaves `*.pdf` and `~` to the program, and so does a call from Python."""
    import glob

    return sorted(glob.glob(os.path.expanduser(pattern))) if re.search("[*?]|^~", pattern) else []  # noqa: PTH111, PTH207


def _not_found(given: str) -> str:
    if re.fullmatch(r"\d{5}[A-Z]{1,2}\d{4}\S*", given):
        return f"no such file or folder. To fetch the act with this CELEX number, give celex:{given}"
    if given.lower().startswith(("http://", "https://", "ecli:")):
        return "addresses and ECLIs are not fetched. Save the document and give its file, or give celex:NUMBER."
    if given.count(" ") > 2 and not re.search(r"\.\w{2,5}$", given):
        return "no such file or folder. To give a text itself, pipe it to -, or in Python give Document(text)."
    return str(unreadable(FileNotFoundError()))
