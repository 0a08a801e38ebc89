"""How the library tells a person what it is doing. It logs; only a front end prints."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

log = logging.getLogger("lexrubric")
_bars: "Progress | None" = None


@contextmanager
def progress_bars() -> Iterator[None]:
    """Draw a bar on standard error for everything tracked inside this block."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    global _bars
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as _bars:
        try:
            yield
        finally:
            _bars = None


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Pass `items` through, counting them on a bar if a front end asked for bars."""
    if (bars := _bars) is None:
        yield from items
        return
    task = bars.add_task(description, total=total)
    try:
        yield from bars.track(items, total=total, task_id=task)
    finally:
        bars.remove_task(task)
