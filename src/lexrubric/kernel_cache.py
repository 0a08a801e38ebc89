"""Keeping compiled kernels on disk, under a name that changes with anything that went into them.

Numba's own cache misses a change to a kernel or constant in another file, stops at a damaged file or a full disk, and
imports its whole compiler before loading anything. Here, whatever goes wrong costs only a compilation.
"""

import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
import xxhash
from llvmlite.binding import parse_assembly
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from lexrubric.files import replacing
from lexrubric.messages import log

_CHECKSUM_BYTES = 16
_KEPT_SECONDS = 30 * 24 * 3600  # code of another version may belong to a second installation that is still in use


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any], from_python: bool) -> None:
        self._function, self._from_python = function, from_python

    def load_overload(self, signature: Any, context: Any, *_: Any, **__: Any) -> Any:  # type: ignore[override]
        with suppress(Exception):
            stored = self._file(signature, context).read_bytes()
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if xxhash.xxh3_128_digest(payload) == checksum:
                rtsys.initialize(context)
                return CompileResult._rebuild(context, *pickle.loads(payload))
        _announce()
        return None

    def save_overload(self, signature: Any, compiled: Any, *_: Any, **__: Any) -> None:  # type: ignore[override]
        with suppress(Exception):
            if compiled.library.has_dynamic_globals:  # addresses, which mean nothing to another process
                return
            library, *others = compiled._reduce()
            if self._from_python:
                library = _without_bitcode(library, compiled.fndesc.llvm_cpython_wrapper_name)
            file, payload = self._file(signature, compiled.target_context), dumps((library, *others))
            with replacing(file) as stream:
                stream.write(xxhash.xxh3_128_digest(payload) + payload)
            for other in file.parent.glob(f"{self._function.__name__}-*.kernel"):
                if max(other.stat().st_atime, other.stat().st_mtime) < time.time() - _KEPT_SECONDS:
                    other.unlink()

    def _file(self, signature: Any, context: Any) -> Path:
        machine = sys.version, numba.__version__, np.__version__, vars(numba.config).get("BOUNDSCHECK")
        call = self._from_python, list(map(_layout, signature))
        key = _fingerprint(self._function), call, machine, context.codegen().magic_tuple()
        return _folder() / f"{self._function.__name__}-{xxhash.xxh3_64_hexdigest(repr(key).encode())}.kernel"


def _without_bitcode(library: Any, entry: str) -> Any:
    """Bitcode is for linking into other kernels, and is a third of the time to load. Python needs only the entry."""
    name, kind, (machine_code, _) = library
    return name, kind, (machine_code, parse_assembly(f'define void @"{entry}"() {{ ret void }}').as_bitcode())


@cache
def _announce() -> None:
    log.info("Compiling for this computer. That takes some seconds, once for each kind of work.")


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


def _layout(kind: Any) -> Any:
    """The name of a named tuple's type leaves out the names of its fields."""
    return str(kind), getattr(kind, "fields", ()), list(map(_layout, getattr(kind, "types", ())))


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
