"""How the library tells a person what it is doing. It logs; only a front end prints."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TypeVar

from lexrubric.caching import kept

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

log = logging.getLogger("lexrubric")
_bars: "Callable[[], Progress] | None" = None


@contextmanager
def progress_bars() -> Iterator[None]:
    """Draw a bar on standard error for everything tracked inside this block."""

    @kept()
    def started() -> "Progress":
        """Not before a bar is wanted, since importing Rich is a tenth of a short run."""
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        return held.enter_context(
            Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        )

    global _bars
    with ExitStack() as held:
        _bars = started
        try:
            yield
        finally:
            _bars = None


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Pass `items` through, counting them on a bar if a front end asked for bars."""
    if _bars is None:
        yield from items
        return
    bars = _bars()
    task = bars.add_task(description, total=total)
    try:
        yield from bars.track(items, total=total, task_id=task)
    finally:
        bars.remove_task(task)
