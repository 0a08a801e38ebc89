"""A model as data, and opening its folder."""

import mmap
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import orjson
import xxhash

from lexrubric.errors import ModelError
from lexrubric.protected import protect

FORMAT_VERSION = 2  # since which a model records how it reads text; one that does not has the first settings
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent / "shipped"
_MAPPED_BYTES = 1 << 18
_NPY_HEADER = re.compile(
    rb"(?s)\x93NUMPY\x01\x00..\{'descr': '(?P<type>.[biufSU]\d+)', 'fortran_order': (?:(?P<columns>True)|False), "
    rb"'shape': \((?P<shape>[\d, ]*)\), \} *\n"
)

Arrays = Mapping[str, np.ndarray]
M = TypeVar("M", bound=Mapping[str, Any], covariant=True)


@dataclass(frozen=True)
class StoredModel(Generic[M]):
    """A model as data. `M` is its engine's subclass of `Manifest`."""

    manifest: M
    arrays: Arrays

    @property
    def name(self) -> str:
        """What results call this model: the same arrays give the same name, wherever they lie."""
        return f"{self.manifest['task']}-{self.manifest.get('checksum') or checksum_of(self.arrays)}"

    def require_features(self, version: int) -> None:
        """Stored weights mean nothing to features other than those that they were fitted to."""
        if (found := self.manifest["features"]) != version:
            raise ModelError(
                f"The model has features of version {found}, not {version}. Upgrade lexrubric.", code="newer-format"
            )


def prefixed(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise ModelError(
            f"{folder} is not a model: it has no {MANIFEST}. Give the folder that `train` wrote.", code="not-a-model"
        )
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["lexrubric_format"]) > FORMAT_VERSION:
            raise ModelError(
                f"{folder} has model format {version}, and this lexrubric reads up to {FORMAT_VERSION}. "
                "Upgrade lexrubric.",
                code="newer-format",
            )
        if missing := {"task", "engine", "languages", "checksum"} - manifest.keys():
            raise KeyError(min(missing))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error
    return manifest


def load(folder: Path) -> StoredModel:
    protect(folder)
    manifest = read_manifest(folder)
    try:
        arrays = {file.stem: _array(file) for file in (folder / f"arrays-{manifest['checksum']}").glob("*.npy")}
        if checksum_of(arrays) != manifest["checksum"]:
            raise ValueError("its arrays are missing or have changed")
    except (OSError, ValueError, TypeError) as error:
        if read_manifest(folder) != manifest:  # it was trained again in the meantime
            return load(folder)
        raise damaged(folder, error) from error
    return StoredModel(manifest, arrays)


def _array(file: Path) -> np.ndarray:
    """As `np.load` gives it, in a quarter of the time. A model has hundreds of arrays.

    Only large files are mapped, since each map keeps its file open, and macOS allows a process 256. They are
    copy-on-write, because Numba compiles read-only arrays as a second type.
    """
    with file.open("rb", 0) as stream:
        is_large = os.fstat(stream.fileno()).st_size > _MAPPED_BYTES
        data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY) if is_large else bytearray(stream.read())
    if not (header := _NPY_HEADER.match(data)):
        raise ValueError(f"{file.name} is not an array of numbers")
    shape = tuple(map(int, header["shape"].replace(b",", b" ").split()))
    return np.ndarray(shape, header["type"].decode(), data, header.end(), order="F" if header["columns"] else "C")


def damaged(folder: Path, error: Exception) -> ModelError:
    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
    return ModelError(f"The model in {folder} is damaged ({cause}). Copy it again, or train it again.", code="damaged")


def checksum_of(arrays: Arrays) -> str:
    digest = xxhash.xxh3_64()
    for name in sorted(arrays):
        array = np.ascontiguousarray(arrays[name])
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:12]
