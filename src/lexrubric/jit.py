"""Compiling the hot loops with Numba, and loading them quickly ever after."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a kernel again for each integer type and each constant that it is passed. This makes them one."""


def kernel(function: F) -> F:
    """Compile on first use, and keep the machine code for later runs.

    Kernels release the GIL, so threads spread them over cores.
    """
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    # The cache leans on Numba's internals. Should a new release move them, every run compiles, and still works.
    with suppress(ImportError):
        from lexrubric.kernel_cache import KernelCache

        compiled._cache = KernelCache(function)
    return cast(F, compiled)
