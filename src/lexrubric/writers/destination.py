"""Where output goes: a file that is written whole or not at all, or standard output."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import BinaryIO

from lexrubric.errors import LexrubricError, UsageError
from lexrubric.files import replacing
from lexrubric.writers.formats import COMPRESSIONS


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    """A reader that has seen enough, such as `head`, ends the output quietly."""
    if not hasattr(sys.stdout, "buffer"):  # a notebook takes only text
        yield (stream := io.BytesIO())
        sys.stdout.write(stream.getvalue().decode("utf-8-sig", "replace"))
        return
    try:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError as error:
        if error.filename:  # about some other file, met while the results were computed
            raise
        # Python flushes once more as it exits, and would report the same error then.
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno != errno.EPIPE and (os.name, error.errno) != ("nt", errno.EINVAL):  # Windows' closed pipe
            raise LexrubricError(f"The output cannot be written: {error.strerror or error}.") from error


@contextmanager
def output_file(path: Path, draft: Path | None = None) -> Iterator[BinaryIO]:
    """With `draft`, the output is added to that file, which stays if the block fails and else becomes `path`."""
    opened = False
    try:
        with _uncompressed(path, draft) as stream:
            opened = True
            if module := COMPRESSIONS.get(path.suffix.lower()):
                with import_module(module).open(stream, "wb") as compressed:
                    yield compressed
            else:
                yield stream
    except OSError as error:
        raise (LexrubricError if opened else UsageError)(unwritable(path, error)) from error


def unwritable(path: Path, error: OSError) -> str:
    return f"{path} cannot be written: {error.strerror or error}. Check the folder, its permissions and its space."


def is_replaceable(path: Path) -> bool:
    """A device or a pipe is written to as it is."""
    return os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113


@contextmanager
def _uncompressed(path: Path, draft: Path | None) -> Iterator[BinaryIO]:
    if not is_replaceable(path):
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    finished = draft or path.with_name(f".{os.urandom(4).hex()}.done")
    with _continued(draft) if draft else replacing(finished) as stream:
        yield stream
    try:
        if path.exists():
            finished.chmod(stat.S_IMODE(path.stat().st_mode))
            path.open("ab").close()  # fails if it is read-only, which a rename would not respect
        finished.replace(path)
    except OSError as error:
        spare = next(free for n in count(2) if not (free := path.with_stem(f"{path.stem}-{n}")).exists())
        finished.rename(spare)
        raise LexrubricError(
            f"{path} is read-only, or open in another program such as Excel. The results are saved in {spare} instead."
        ) from error


@contextmanager
def _continued(draft: Path) -> Iterator[BinaryIO]:
    with draft.open("ab", 1 << 16) as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
