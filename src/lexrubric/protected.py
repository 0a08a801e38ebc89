"""The files that this process reads and must therefore never overwrite."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lexrubric.errors import UsageError

_protected: set[Path] = set()


def protect(path: str | os.PathLike[str]) -> None:
    """Mark a model, index, vocabulary or list as read.

    The mark lasts as long as the process, because results may be written long after the call that made them.
    """
    _protected.add(Path(path).absolute())


def check_output(output: Path, inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse an existing file that is protected or one of `inputs`, or that lies in such a folder."""
    if os.path.isfile(output) and any(_holds(os.fspath(path), output) for path in (*inputs, *_protected)):  # noqa: PTH113
        raise overwrites_input(output)


def overwrites_input(output: Path) -> UsageError:
    return UsageError(
        f"{output} is among the inputs, and would be overwritten. Write the results somewhere else.",
        code="output-is-input",
    )


def _holds(given: str, output: Path) -> bool:
    with suppress(OSError, ValueError):
        if given == "-":
            return os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
        status = os.stat(given)  # noqa: PTH116
        return any(os.path.samestat(status, place.stat()) for place in (output, *output.resolve().parents))
    return False
