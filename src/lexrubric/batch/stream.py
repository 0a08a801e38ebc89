"""A stream that can say what it comes from and start in the middle, which is all that resuming needs."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

Description = dict[str, Any]
"""All that decides what a stream gives, as JSON values under the names that a message would use."""


class Batch(Iterator[T]):
    """One item for each document of some inputs, in order, computed as they are asked for.

    `after(n)` gives all but the first n. `describe()` gives None if the same items could not be had again, as
    from standard input. `inputs` are the paths that were given. `half_read()` gives all items, or for some of them what
    their `documents()` turn into items, so that the rest of the reading can be spread over cores.
    """

    def __init__(
        self,
        after: Callable[[int], Iterator[T]],
        describe: Callable[[], Description | None],
        inputs: Sequence[str | os.PathLike[str]] = (),
        half_read: Callable[[], Iterator[Any]] | None = None,
    ) -> None:
        self.after, self.inputs, self._half_read = after, inputs, half_read
        self._describe = describe
        self._items: Iterator[T] | None = None

    def __next__(self) -> T:
        if self._items is None:
            self._items = self.after(0)
        return next(self._items)

    def half_read(self) -> Iterator[Any]:
        if self._items is None and self._half_read:
            self._items = iter(())  # they are used up by this
            return self._half_read()
        return self

    @property
    def started(self) -> bool:
        return self._items is not None

    def describe(self) -> Description | None:
        return None if self.started else self._describe()

    def describe_with(self, describe: Callable[[], Description | None]) -> Description | None:
        own, added = self.describe(), describe()
        return None if own is None or added is None else own | added

    def through(
        self, work: Callable[[Iterator[T]], Iterator[R]], describe: Callable[[], Description | None] = dict
    ) -> "Batch[R]":
        """The batch that `work` makes of this one. It must give exactly one item for each that it takes."""
        both = partial(self.describe_with, describe)
        return Batch(lambda skip: work(self.after(skip) if skip else self), both, self.inputs)
