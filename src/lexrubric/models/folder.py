"""Saving and opening a model folder.

The arrays lie in a subfolder named after their checksum, and the manifest points to it. Replacing the
manifest is the one step that switches models, so a save that fails at any point leaves the earlier one whole.
"""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import xxhash

from lexrubric import __version__
from lexrubric.errors import ModelError, UsageError
from lexrubric.files import replacing

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent / "shipped"

Arrays = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class StoredModel:
    """A model as data. Every manifest has `task`, `engine` and `languages`; the rest is the engine's own."""

    manifest: Mapping[str, Any]
    arrays: Arrays

    @property
    def name(self) -> str:
        """What results call this model: the same arrays give the same name, wherever they lie."""
        return f"{self.manifest['task']}-{self.manifest.get('checksum') or _checksum(self.arrays)}"

    def require_features(self, version: int) -> None:
        """Stored weights mean nothing to features other than those that they were fitted to."""
        if (found := self.manifest["features"]) != version:
            raise ModelError(f"The model has features of version {found}, not {version}. Upgrade lexrubric.")


def prefixed(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def check_destination(folder: Path) -> None:
    """Refuse, before any training, a folder that holds something other than a model."""
    if folder.is_file():
        raise UsageError(f"{folder} is a file. A model is a folder: choose another name.")
    if not folder.is_dir():
        return
    manifest = folder / MANIFEST
    if manifest.is_file() and b'"lexrubric_format"' in manifest.read_bytes():
        return
    if any(not entry.name.startswith(("arrays-", ".")) for entry in folder.iterdir()):
        raise UsageError(f"{folder} holds other files and is not a model. Choose an empty or new folder.")


def save(model: StoredModel, folder: Path) -> None:
    check_destination(folder)
    checksum = _checksum(model.arrays)
    arrays = folder / f"arrays-{checksum}"
    saved = {"on": date.today().isoformat(), "by": f"lexrubric {__version__}"}
    manifest = {"lexrubric_format": FORMAT_VERSION, **model.manifest, "saved": saved, "checksum": checksum}
    try:
        arrays.mkdir(parents=True, exist_ok=True)
        for name, array in model.arrays.items():
            with replacing(arrays / f"{name}.npy") as stream:
                np.save(stream, np.ascontiguousarray(array), allow_pickle=False)
        with replacing(folder / MANIFEST) as stream:
            stream.write(orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY) + b"\n")
    except OSError as error:
        raise ModelError(f"Cannot save the model in {folder}: {error.strerror}. Choose another folder.") from error
    for earlier in set(folder.glob("arrays-*")) - {arrays}:
        shutil.rmtree(earlier, ignore_errors=True)  # Windows keeps a model in use; the next save removes it


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} is not a model: it has no {MANIFEST}. Give the folder that `train` wrote.")
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["lexrubric_format"]) > FORMAT_VERSION:
            raise ModelError(
                f"{folder} has model format {version}, and this lexrubric reads up to {FORMAT_VERSION}. "
                "Upgrade lexrubric."
            )
        if missing := {"task", "engine", "languages", "checksum"} - manifest.keys():
            raise KeyError(min(missing))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error
    return manifest


def load(folder: Path) -> StoredModel:
    manifest = read_manifest(folder)
    try:
        # Copy-on-write, because Numba compiles read-only arrays as a second type. NumPy is slower with a Path.
        arrays = {
            file.stem: np.asarray(np.load(str(file), mmap_mode="c", allow_pickle=False))
            for file in (folder / f"arrays-{manifest['checksum']}").glob("*.npy")
        }
        if _checksum(arrays) != manifest["checksum"]:
            raise ValueError("its arrays are missing or have changed")
    except (OSError, ValueError, EOFError) as error:
        raise damaged(folder, error) from error
    return StoredModel(manifest, arrays)


def damaged(folder: Path, error: Exception) -> ModelError:
    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
    return ModelError(f"The model in {folder} is damaged ({cause}). Copy it again, or train it again.")


def _checksum(arrays: Arrays) -> str:
    digest = xxhash.xxh3_64()
    for name in sorted(arrays):
        array = np.ascontiguousarray(arrays[name])
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:12]
