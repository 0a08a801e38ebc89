"""Keeping compiled kernels on disk, under a name that changes with anything that went into them.

Numba's own cache misses a change to a kernel or constant in another file, stops at a damaged file or a full disk, and
imports its whole compiler before loading anything.
"""

import marshal
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import xxhash

from lexrubric.files import replacing
from lexrubric.machine_code import MachineCode, machine

_CHECKSUM_BYTES = 16
_KEPT_SECONDS = 30 * 24 * 3600  # code of another version may belong to a second installation that is still in use


def read(function: Callable[..., Any], kinds: tuple[Any, ...]) -> MachineCode:
    """The code of a function for arguments of these kinds. Raises an error unless it is there, and whole."""
    stored = _file(function, kinds).read_bytes()
    checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if xxhash.xxh3_128_digest(payload) != checksum:
        raise ValueError("The file is damaged.")
    return MachineCode(*marshal.loads(payload))


def write(function: Callable[..., Any], kinds: tuple[Any, ...], code: MachineCode) -> None:
    file, payload = _file(function, kinds), marshal.dumps(tuple(code))
    with replacing(file) as stream:
        stream.write(xxhash.xxh3_128_digest(payload) + payload)
    for other in file.parent.glob(f"{function.__name__}-*.kernel"):
        if max(other.stat().st_atime, other.stat().st_mtime) < time.time() - _KEPT_SECONDS:
            other.unlink()


def _file(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Path:
    key = _fingerprint(function), kinds, machine()
    return _folder() / f"{function.__name__}-{xxhash.xxh3_64_hexdigest(repr(key).encode())}.kernel"


@cache
def _folder() -> Path:
    """The one that the user named, else one in the installation if that is writable, else the user's cache."""
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        return _writable(Path(named) / "lexrubric")
    with suppress(OSError):
        return _writable(Path(__file__).parent / "__pycache__" / "kernels")
    from platformdirs import user_cache_path

    return _writable(user_cache_path("lexrubric", appauthor=False) / "kernels")


def _writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (probe := folder / ".writable").touch()  # Windows calls every folder writable, so it has to be tried
    probe.unlink(missing_ok=True)
    return folder


@cache
def _fingerprint(function: FunctionType) -> str:
    """A hash of the function's code, and of every kernel and constant that Numba would build into it."""
    return xxhash.xxh3_128_hexdigest("\n".join(_ingredients(function, (), set())).encode())


def _ingredients(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[str]:
    """`names` are those that the code at hand uses, and so all that it can take from a module or a class."""
    value = getattr(value, "py_func", value)
    parts: Any = ()
    if isinstance(value, FunctionType):
        yield f"{value.__module__}.{value.__qualname__}"
        if value not in seen and value.__module__.partition(".")[0] not in ("numpy", "numba"):
            seen.add(value)
            names = _names(value.__code__)
            used = [value.__globals__[name] for name in names if name in value.__globals__]
            parts = value.__code__, value.__defaults__, *used, *(cell.cell_contents for cell in value.__closure__ or ())
    elif isinstance(value, CodeType):
        yield repr((value.co_code, value.co_names, value.co_varnames))
        parts = value.co_consts
    elif isinstance(value, ModuleType | type):
        yield repr((value.__name__, getattr(value, "_fields", ()) if isinstance(value, type) else ()))
        if (value, names) not in seen and value is not np:
            seen.add((value, names))
            parts = [vars(value)[name] for name in names if name in vars(value)]
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype.str, value.shape, xxhash.xxh3_128_hexdigest(value.tobytes())))
    elif isinstance(value, tuple):
        yield repr((len(value), getattr(value, "_fields", ())))
        parts = value
    else:
        yield repr(value)
    for part in parts:
        yield from _ingredients(part, names, seen)


def _names(code: CodeType) -> tuple[str, ...]:
    inner = (name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names(constant))
    return (*code.co_names, *inner)
