"""Spreading work over cores, with results in order and memory that does not grow with the input."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def core_count(jobs: int | None = None) -> int:
    """`jobs`, or every core that this process may use."""
    if jobs:
        return jobs
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(submit: Callable[[T], "Future[R]"], items: Iterable[T], ahead: int | Callable[[], int]) -> Iterator[R]:
    """Submit each item to any pool, at most `ahead` before the one whose result is due. A pool may change size."""
    running: deque[Future[R]] = deque()
    try:
        for item in items:
            running.append(submit(item))
            while len(running) > (ahead() if callable(ahead) else ahead):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()


def thread_map(work: Callable[[T], R], items: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    """`map` on threads, for work that spends its time in kernels."""
    cores = core_count(jobs)
    if cores == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(cores) as pool:
        yield from in_order(lambda item: pool.submit(work, item), items, 2 * cores)


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def bundles(items: Iterable[T], size_of: Callable[[T], int], *, size: int, count: int) -> Iterator[list[T]]:
    """The items in lists, each of which ends on reaching `size` in all, or `count` items."""
    bundle, total = [], 0
    for item in items:
        bundle.append(item)
        total += size_of(item)
        if total >= size or len(bundle) == count:
            yield bundle
            bundle, total = [], 0
    if bundle:
        yield bundle
