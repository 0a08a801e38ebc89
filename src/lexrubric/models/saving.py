"""Saving a model.

The arrays lie in a subfolder named after their checksum, and the manifest points to it. Replacing the manifest is the
one step that switches models, so a save that fails at any point leaves the earlier one whole. Subfolders that the
manifest does not name, yet or any longer, are listed in a file of their own, and only those are ever removed.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
import orjson

from lexrubric import __version__
from lexrubric.errors import ModelError, UsageError
from lexrubric.files import replacing
from lexrubric.locking import writing_folder
from lexrubric.models.folder import FORMAT_VERSION, MANIFEST, StoredModel, checksum_of

_UNUSED = ".lexrubric-unused"
_CHECKSUM = re.compile(r'"checksum": *"([0-9a-f]{12})"')
_ARRAYS = re.compile(r"^arrays-[0-9a-f]{12}$", re.MULTILINE)


@contextmanager
def saving(folder: Path) -> Iterator[Callable[[StoredModel], None]]:
    """Train inside this block, and call what it gives with the model. A folder that will not do is refused first."""
    check_destination(folder)
    with writing_folder(folder):
        yield partial(_save, folder=folder)


def save(model: StoredModel, folder: Path) -> None:
    with saving(folder) as keep:
        keep(model)


def check_destination(folder: Path) -> None:
    if folder.is_file():
        raise UsageError(f"{folder} is a file. A model is a folder: choose another name.", code="folder-in-use")
    if '"lexrubric_format"' in _text(folder / MANIFEST):
        return
    ours = _ARRAYS.findall(_text(folder / _UNUSED))
    if any(not entry.name.startswith(".") and entry.name not in ours for entry in folder.glob("*")):
        message = f"{folder} holds other files and is not a model. Choose an empty or new folder."
        raise UsageError(message, code="folder-in-use")


def _save(model: StoredModel, folder: Path) -> None:
    checksum = checksum_of(model.arrays)
    arrays = folder / f"arrays-{checksum}"
    saved = {"on": date.today().isoformat(), "by": f"lexrubric {__version__}"}
    manifest = {"lexrubric_format": 0, **model.manifest, "saved": saved, "checksum": checksum}
    manifest["lexrubric_format"] = FORMAT_VERSION
    try:
        with replacing(folder / _UNUSED) as stream:
            stream.write("\n".join({arrays.name, *_in_use(folder), *_ARRAYS.findall(_text(folder / _UNUSED))}).encode())
        arrays.mkdir(exist_ok=True)
        for name, array in model.arrays.items():
            with replacing(arrays / f"{name}.npy") as stream:
                np.save(stream, np.ascontiguousarray(array), allow_pickle=False)
        with replacing(folder / MANIFEST) as stream:
            stream.write(orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY) + b"\n")
    except OSError as error:
        message = f"Cannot save the model in {folder}: {error.strerror or error}. Choose another folder."
        raise ModelError(message, code="unwritable") from error
    finally:
        _remove_unused(folder)


def _remove_unused(folder: Path) -> None:
    with suppress(OSError):  # Windows keeps the arrays of a model that is open; the next save removes them
        for name in set(_ARRAYS.findall(_text(folder / _UNUSED))) - _in_use(folder):
            for file in (*(folder / name).glob("*.npy"), *(folder / name).glob(".*.npy.*.tmp")):
                file.unlink()
            with suppress(OSError):  # someone has put a file of their own there
                (folder / name).rmdir()
        (folder / _UNUSED).unlink()


def _in_use(folder: Path) -> set[str]:
    """Read as text, since training again is the remedy for a manifest that is damaged."""
    return {f"arrays-{checksum}" for checksum in _CHECKSUM.findall(_text(folder / MANIFEST))}


def _text(file: Path) -> str:
    return file.read_text("utf-8", "replace") if file.is_file() else ""
