"""Turning what the user names into documents."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexrubric.document import Document, Failure
from lexrubric.files import READ_ERRORS, open_compressed
from lexrubric.readers.jsonl import read_jsonl

Input = str | os.PathLike[str] | Document
"""A path, "-" for standard input, or a document that is already read."""


def read_inputs(inputs: Iterable[Input], *, jobs: int | None = None) -> Iterator[Document | Failure]:
    """Every document of the inputs, lazily and in order. What cannot be read becomes a Failure in its place."""
    for item in inputs:
        if isinstance(item, Document):
            yield item
        elif item == "-":
            yield Document(sys.stdin.buffer.read().decode("utf-8-sig"), id="-", source="standard input")
        elif (path := Path(item)).is_dir():
            for file in sorted(file for file in path.rglob("*") if file.is_file()):
                yield from _read_file(file, file.relative_to(path).as_posix())
        else:
            yield from _read_file(path, os.fspath(item))


def _read_file(path: Path, name: str) -> Iterator[Document | Failure]:
    try:
        with open_compressed(path) as stream:
            if ".jsonl" in path.suffixes:
                yield from read_jsonl(stream, str(path))
            else:
                yield Document(stream.read().decode("utf-8-sig"), id=name, source=str(path))
    except (*READ_ERRORS, UnicodeDecodeError) as error:
        yield Failure(name, str(path), f"cannot be read: {error}")
