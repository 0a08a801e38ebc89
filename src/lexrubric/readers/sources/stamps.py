"""Telling whether files have changed, from their names, sizes and times, without reading them."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import xxhash

from lexrubric.readers.corpora.rows import Linked
from lexrubric.readers.origin import Columns
from lexrubric.readers.sources.inputs import expanded, found_in
from lexrubric.readers.sources.linked import linked_file
from lexrubric.readers.sources.members import PARTIAL_SUFFIX, is_hidden


def stamp_inputs(inputs: Sequence[str], columns: Columns | None) -> str | None:
    """`stamp` of the inputs, and of the files that their rows name."""
    if (own := stamp(inputs)) is None or not (columns and columns.path):
        return own
    digest = xxhash.xxh3_128(own.encode())
    for row in found_in(inputs, columns):
        if isinstance(row, Linked):
            digest.update("".join(islice(_facts(linked_file(row), frozenset()), 2)).encode(errors="backslashreplace"))
    return digest.hexdigest()


def stamp(paths: Iterable[str]) -> str | None:
    """A checksum over the files at and below `paths`. None if one is a pipe, which cannot be read twice."""
    digest = xxhash.xxh3_128()
    for given in paths:
        if given.endswith(PARTIAL_SUFFIX):
            continue
        if given == "-" or _is_stream(given):
            return None
        for path in [given] if os.path.exists(given) else expanded(given) or [given]:  # noqa: PTH110
            if not path.endswith(PARTIAL_SUFFIX):
                for facts in _facts(path, frozenset()):
                    digest.update(facts.encode(errors="backslashreplace"))
    return digest.hexdigest()


def _is_stream(path: str) -> bool:
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))  # noqa: PTH110, PTH112, PTH113


def _facts(path: str, parents: frozenset[str]) -> Iterator[str]:
    """With strings rather than Paths, which would take most of the time in a folder of a million files."""
    yield f"\0{path}"
    with suppress(OSError, ValueError):  # the reader will report it
        status = os.stat(path)  # noqa: PTH116
        if not stat.S_ISDIR(status.st_mode):
            yield f"\0{status.st_size} {status.st_mtime_ns}"
        elif (real := os.path.realpath(path)) not in parents:
            below = parents | {real}
            for name in sorted(os.listdir(path)):  # noqa: PTH208
                if not is_hidden(name):
                    yield from _facts(f"{path}/{name}", below)
