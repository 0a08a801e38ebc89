"""Opening a compressed file; writing a file whole or not at all; telling when one has changed."""

import gzip
import lzma
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)

FileState = tuple[Path, tuple[int, int, int] | None]


def open_compressed(path: Path) -> BinaryIO:
    """Open a plain, .gz or .xz file for reading."""
    if path.suffix.lower() == ".xz":
        return cast(BinaryIO, lzma.open(path))
    return cast(BinaryIO, gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and put the file in its place only when the block ends without an error."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with partial.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def file_state(path: Path) -> FileState:
    """A key under which to cache what was read from a file, until it changes."""
    try:
        status = path.stat()
    except OSError:  # which reading it will explain
        return path.absolute(), None
    return path.absolute(), (status.st_ino, status.st_size, status.st_mtime_ns)
