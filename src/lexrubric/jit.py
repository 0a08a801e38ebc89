"""Compiling the hot loops with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and keep the machine code on disk.

    Kernels release the GIL, so threads spread them over cores. Numba notices only edits to a kernel's own
    file: after changing one that kernels elsewhere call, delete the `__pycache__` folders.
    """
    return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
