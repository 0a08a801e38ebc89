"""Turning the errors of other libraries into our one-line messages."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexrubric.locking import unwritable


def one_line(error: BaseException) -> str:
    return textwrap.shorten(str(error) or type(error).__name__, 160, placeholder=" ...").rstrip(". ")


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(folder, error) from error
