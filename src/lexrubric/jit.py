"""Compiling the hot loops with Numba, and loading them quickly ever after."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import typeof_impl

F = TypeVar("F", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a kernel again for each integer type and each constant that it is passed. This makes them one."""


def kernel(function: F) -> F:
    """Compile on first use, and keep the machine code for later runs.

    Kernels release the GIL, so threads spread them over cores. Keep strings out of them, even in `ord("a")`, or
    every start loads Numba's support for text.
    """
    return cast(F, _Kernel(function))


class _Kernel:
    """A call from Python needs code that unpacks the arguments, and a call from a kernel needs code to link with.

    Few kernels are called both ways, so each way is compiled and loaded only when it is used.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function
        update_wrapper(self, function)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.for_python(*arguments, **options)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    @cached_property
    def for_python(self) -> Any:
        return self._compiled(from_python=True)

    @cached_property
    def for_kernels(self) -> Any:
        return self._compiled(from_python=False)

    def _compiled(self, *, from_python: bool) -> Any:
        wrappers: Any = {"no_cpython_wrapper": not from_python, "no_cfunc_wrapper": True}
        compiled: Any = numba.njit(nogil=True, error_model="numpy", **wrappers)(self.py_func)
        # The cache leans on Numba's internals. Should a new release move them, every run compiles, and still works.
        with suppress(ImportError):
            from lexrubric.kernel_cache import KernelCache

            compiled._cache = KernelCache(self.py_func, from_python)
        return compiled


@typeof_impl.register(_Kernel)
def _type_in_kernels(called: _Kernel, _: Any) -> Any:
    return numba.typeof(called.for_kernels)
