"""Compiling the hot loops with Numba, and loading them quickly ever after."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np

from lexrubric import kernel_cache, machine_code
from lexrubric.messages import log

F = TypeVar("F", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a kernel again for each integer type and each constant that it is passed. This makes them one."""

_NUMPY_TYPES: dict[type, type] = {int: np.int64, float: np.float64, bool: np.bool_}
_preparing = threading.RLock()


def kernel(function: F) -> F:
    """Compile on first use, and keep the machine code for later runs, which then never import Numba.

    Kernels release the GIL, so threads spread them over cores. From Python they take arrays, numbers and tuples of
    those, by position, and give only numbers: the caller allocates the arrays.
    """
    return cast(F, _Kernel(function))


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function
        self._entries: dict[tuple[Any, ...], Callable[..., Any]] = {}
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        kinds = tuple(map(_kind, arguments))
        return (self._entries.get(kinds) or self._prepare(kinds, arguments))(*arguments)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    def _prepare(self, kinds: tuple[Any, ...], arguments: tuple[Any, ...]) -> Callable[..., Any]:
        with _preparing:
            if kinds not in self._entries:
                self._entries[kinds] = self._stored(kinds) or self._compiled(kinds, arguments)
            return self._entries[kinds]

    def _stored(self, kinds: tuple[Any, ...]) -> Callable[..., Any] | None:
        with suppress(Exception):  # whatever is wrong with the cache costs only a compilation
            return machine_code.link(kernel_cache.read(self.py_func, kinds))
        return None

    def _compiled(self, kinds: tuple[Any, ...], arguments: tuple[Any, ...]) -> Callable[..., Any]:
        _announce()
        numba = _numba()
        compiled = _njit(self.py_func, from_python=True)
        # Storing leans on Numba's internals. Should a new release move them, every run compiles, and still works.
        with suppress(Exception):
            compiled.compile(tuple(map(numba.typeof, arguments)))
            kernel_cache.write(self.py_func, kinds, machine_code.extract(compiled))
        return cast(Callable[..., Any], compiled)

    @cached_property
    def for_kernels(self) -> Any:
        return _njit(self.py_func, from_python=False)


def _kind(value: Any) -> Any:
    """All that decides the type that Numba gives to an argument."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        return value.dtype, value.ndim, flags.c_contiguous, flags.fnc, flags.writeable
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), *map(_kind, value)
    if isinstance(value, int | float | np.number | np.bool_):
        return _NUMPY_TYPES.get(type(value), type(value))
    raise TypeError(f"A kernel cannot be given a {type(value).__name__}.")


def _njit(function: Callable[..., Any], *, from_python: bool) -> Any:
    """Only a call from Python needs code that unpacks the arguments."""
    wrappers = {"no_cpython_wrapper": not from_python, "no_cfunc_wrapper": True}
    return _numba().njit(nogil=True, error_model="numpy", **wrappers)(function)


@cache
def _numba() -> Any:
    import numba
    from numba.extending import typeof_impl

    typeof_impl.register(_Kernel)(lambda called, _: numba.typeof(called.for_kernels))
    return numba


@cache
def _announce() -> None:
    log.info("Compiling for this computer. That takes some seconds, once for each kind of work.")
