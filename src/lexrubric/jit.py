"""Compiling the hot loops with Numba, and loading them quickly ever after."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from lexrubric.messages import log

F = TypeVar("F", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a kernel again for each integer type and each constant that it is passed. This makes them one."""


class _QuickCache(FunctionCache):
    """Numba's own cache first imports its whole compiler, and SciPy with it: half the time for one document.

    Stored machine code needs only the runtime. This leans on Numba's internals, hence the narrow version range.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with suppress(OSError):
            if (compiled := self._load_overload(sig, target_context)) is not None:
                return compiled
        _announce()
        return None


@cache
def _announce() -> None:
    log.info("Compiling for this computer. That takes some seconds, once for each kind of work.")


def kernel(function: F) -> F:
    """Compile on first use and keep the machine code beside the source, or in the user's cache folder.

    Kernels release the GIL, so threads spread them over cores. Numba notices only edits to a kernel's own
    file: after changing one that kernels elsewhere call, delete the `__pycache__` folders.
    """
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable, so every run compiles
        compiled._cache = _QuickCache(function)
    return cast(F, compiled)
