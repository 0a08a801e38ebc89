"""The thesauri in the user's data folder: one packed file for each name."""

import os
import shutil
import zipfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from lexrubric.errors import ModelError, UsageError
from lexrubric.files import READ_ERRORS, replacing
from lexrubric.locking import writing_folder
from lexrubric.protected import protect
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
    protect(path := stored_path(name))
    try:
        return unpack(path.read_bytes(), languages)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (*READ_ERRORS, zipfile.BadZipFile, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"The installed thesaurus {path} is damaged ({error}). "
            "Run `lexrubric thesaurus update` or `import` with --replace.",
            code="damaged",
        ) from error


@contextmanager
def installing() -> Iterator[Path]:
    """Be the only one who installs. This gives a place for downloads, which is cleared before and after."""
    downloads = thesaurus_folder() / ".downloads"
    with ExitStack() as held:
        try:
            held.enter_context(writing_folder(thesaurus_folder()))
        except UsageError as error:
            raise _unwritable(error.__cause__) if error.code == "unwritable" else error from error.__cause__
        shutil.rmtree(downloads, ignore_errors=True)
        held.callback(shutil.rmtree, downloads, ignore_errors=True)
        yield downloads


def store(thesaurus: Thesaurus) -> None:
    try:
        with replacing(stored_path(thesaurus.name)) as stream:
            stream.write(pack(thesaurus))
    except OSError as error:
        raise _unwritable(error) from error


def _unwritable(error: BaseException | None) -> UsageError:
    return UsageError(
        f"Cannot write to {thesaurus_folder()}: {getattr(error, 'strerror', error)}. "
        "Set LEXRUBRIC_DATA to a folder that you may write to.",
        code="unwritable",
    )
