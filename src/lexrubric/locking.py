"""One writer at a time for everything that is stored.

A writer takes its lock before the work, and so learns at once of another writer or of a place that it cannot write to.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lexrubric.errors import UsageError

FOLDER_LOCK = ".lexrubric-lock"


@contextmanager
def writing_file(file: Path) -> Iterator[None]:
    """Be the only writer of a file, in a folder that exists."""
    if file.is_dir():
        raise UsageError(f"{file} is a folder. Give the name of a file.", code="unwritable")
    with _locked(file.with_name(f".{file.name}.lock"), file):
        _remove_abandoned(file.parent, re.escape(file.name))
        yield


@contextmanager
def writing_folder(folder: Path, *, private: bool = False) -> Iterator[None]:
    """Be the only writer of a folder. It is made if need be, and removed again if nothing was written to it."""
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        try:
            folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(folder, error) from error
        with _locked(folder / FOLDER_LOCK, folder):
            _remove_abandoned(folder, ".+")
            yield
    finally:
        with suppress(OSError):
            for path in new:
                path.rmdir()


def unwritable(path: Path, error: OSError) -> UsageError:
    return UsageError(f"Cannot write to {path}: {error.strerror}. Choose another place.", code="unwritable")


@contextmanager
def _locked(lock: Path, stored: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # slow to import

    with ExitStack() as held:
        try:
            lock.parent.stat()  # the library would make the folder
            held.enter_context(FileLock(lock, timeout=0))
        except Timeout as error:
            message = f"Another run is writing to {stored}. Wait until it ends, or choose another place."
            raise UsageError(message, code="locked") from error
        except OSError as error:
            raise unwritable(stored, error) from error
        try:
            yield
        finally:
            with suppress(OSError):  # while it is still held; on Windows the library removes it
                lock.unlink()


def _remove_abandoned(folder: Path, name_pattern: str) -> None:
    """What `files.replacing` was writing when its process was killed."""
    abandoned = re.compile(rf"\.{name_pattern}\.[0-9a-f]{{8}}\.tmp")
    with suppress(OSError):
        for path in folder.iterdir():
            if abandoned.fullmatch(path.name):
                path.unlink()
