"""A model as data, and opening its folder."""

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
        # Copy-on-write, because Numba compiles read-only arrays as a second type. NumPy is slower with a Path.
        arrays = {
            file.stem: np.asarray(np.load(str(file), mmap_mode="c", allow_pickle=False))
            for file in (folder / f"arrays-{manifest['checksum']}").glob("*.npy")
        }
        if checksum_of(arrays) != manifest["checksum"]:
            raise ValueError("its arrays are missing or have changed")
    except (OSError, ValueError, EOFError) as error:
        if read_manifest(folder) != manifest:  # it was trained again in the meantime
            return load(folder)
        raise damaged(folder, error) from error
    return StoredModel(manifest, arrays)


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
