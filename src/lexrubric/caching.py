"""Keeping what is slow to build, and building it once however many threads ask at the same time."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def kept(most: int | None = None) -> Callable[[F], F]:
    """Like `lru_cache`, under which each thread that misses would load a model of its own."""

    def decorate(build: F) -> F:
        cached, lock = lru_cache(most)(build), RLock()

        @wraps(build)
        def once(*arguments: Any, **options: Any) -> Any:
            with lock:
                return cached(*arguments, **options)

        return cast(F, once)

    return decorate
