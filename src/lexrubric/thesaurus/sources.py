"""Where a thesaurus comes from: a file that the user names, or the names that ship with the package."""

from collections.abc import Collection
from pathlib import Path

from lexrubric.errors import UsageError
from lexrubric.files import READ_ERRORS
from lexrubric.thesaurus.jsonl import read_jsonl
from lexrubric.thesaurus.packed import unpack
from lexrubric.thesaurus.vocabulary import Thesaurus

SHIPPED_NAMES = Path(__file__).parent / "data" / "eurovoc-en.zip"


def load_thesaurus(path: Path) -> Thesaurus:
    try:
        return read_jsonl(path / "eurovoc.jsonl.xz" if path.is_dir() else path)
    except (*READ_ERRORS, UnicodeDecodeError) as error:
        raise UsageError(f"Cannot read the thesaurus {path}: {error}. Check the path and the file.") from error


def shipped_thesaurus() -> Thesaurus:
    """EuroVoc's English names and microthesauri, with no synonyms and no hierarchy."""
    return unpack(SHIPPED_NAMES.read_bytes())


def installed_thesaurus(name: str = "EuroVoc", languages: Collection[str] | None = None) -> Thesaurus | None:
    """The thesaurus of that name in the user's data folder, if there is one."""
    return None


def default_thesaurus(languages: Collection[str] | None = None) -> Thesaurus:
    return installed_thesaurus(languages=languages) or shipped_thesaurus()
