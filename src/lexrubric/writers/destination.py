"""Where output goes: a file that is written whole or not at all, or standard output."""

import errno
import gzip
import io
import lzma
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from lexrubric.errors import LexrubricError, UsageError
from lexrubric.files import replacing
from lexrubric.messages import log
from lexrubric.writers.formats import COMPRESSIONS

_LOCKED = "is read-only, or open in another program such as Excel"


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
            raise LexrubricError(
                f"The output cannot be written: {error.strerror or error}.", code="unwritable"
            ) from error


@contextmanager
def output_file(path: Path, draft: Path | None = None) -> Iterator[BinaryIO]:
    """With `draft`, the output is added to that file, which stays if the block fails and else becomes `path`."""
    opened = False
    try:
        with _uncompressed(path, draft) as stream:
            opened = True
            with _compressing(stream, path.suffix.lower()) as compressed:
                yield compressed
    except OSError as error:
        raise (LexrubricError if opened else UsageError)(unwritable(path, error), code="unwritable") from error


def unwritable(path: Path, error: OSError) -> str:
    return f"{path} cannot be written: {error.strerror or error}. Check the folder, its permissions and its space."


def is_replaceable(path: Path) -> bool:
    """A device or a pipe is written to as it is."""
    return os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113


def warn_if_locked(path: Path) -> None:
    """Said before the work, so that the user can close the other program while the batch runs."""
    try:
        _check_unlocked(path)
    except OSError:
        log.warning(f"{path} {_LOCKED}. Unless that changes, the results will be saved in {_spare(path)} instead.")


def _check_unlocked(path: Path) -> None:
    """A rename would replace even a read-only file, so this opens it as a writer would."""
    if path.exists():
        path.open("ab").close()


def _spare(path: Path) -> Path:
    suffixes = "".join(path.suffixes[-2:]) if path.suffix.lower() in COMPRESSIONS else path.suffix
    names = (path.with_name(f"{path.name.removesuffix(suffixes)}-{number}{suffixes}") for number in count(2))
    return next(name for name in names if not name.exists())


def _compressing(stream: BinaryIO, suffix: str) -> Any:
    if suffix == ".gz":  # with no name or time in it, so that the same results give the same bytes
        return gzip.GzipFile("", "wb", fileobj=stream, mtime=0)
    return lzma.LZMAFile(stream, "wb") if suffix == ".xz" else nullcontext(stream)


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
        _check_unlocked(path)
        finished.replace(path)
    except OSError as error:
        finished.rename(spare := _spare(path))
        raise LexrubricError(f"{path} {_LOCKED}. The results are saved in {spare} instead.", code="locked") from error


@contextmanager
def _continued(draft: Path) -> Iterator[BinaryIO]:
    with draft.open("ab", 1 << 16) as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
