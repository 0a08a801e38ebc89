"""The thesauri in the user's data folder: one packed file for each name."""

import os
import zipfile
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from lexrubric.errors import ModelError, UsageError
from lexrubric.files import READ_ERRORS, replacing
from lexrubric.thesaurus.packed import pack, unpack
from lexrubric.thesaurus.vocabulary import Thesaurus


def thesaurus_folder() -> Path:
    return Path(os.environ.get("LEXRUBRIC_DATA") or user_data_path("lexrubric", appauthor=False)) / "thesauri"


def stored_path(name: str) -> Path:
    return thesaurus_folder() / f"{quote(name.casefold(), safe='')}.zip"


def installed_names() -> list[str]:
    return sorted(unquote(path.stem) for path in thesaurus_folder().glob("*.zip"))


def installed_thesaurus(name: str = "EuroVoc", languages: Collection[str] | None = None) -> Thesaurus | None:
    """The thesaurus of that name in the user's data folder, if there is one."""
    path = stored_path(name)
    try:
        return unpack(path.read_bytes(), languages)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (*READ_ERRORS, zipfile.BadZipFile, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"The installed thesaurus {path} is damaged ({error}). "
            "Run `lexrubric thesaurus update` or `import` with --replace."
        ) from error


def store(thesaurus: Thesaurus) -> None:
    path = stored_path(thesaurus.name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(pack(thesaurus))
    except OSError as error:
        raise UsageError(
            f"Cannot write to {path.parent}: {error.strerror}. Set LEXRUBRIC_DATA to a folder that you may write to."
        ) from error
