"""Where a thesaurus comes from: a file that the user names, the data folder, or the names that ship."""

from collections.abc import Collection
from pathlib import Path

from lexrubric.messages import log
from lexrubric.thesaurus.packed import unpack
from lexrubric.thesaurus.repair import repaired
from lexrubric.thesaurus.store import installed_names, installed_thesaurus
from lexrubric.thesaurus.vocabulary import Thesaurus

__all__ = ["default_thesaurus", "installed_thesaurus", "load_thesaurus", "read_thesaurus", "shipped_thesaurus"]

SHIPPED_NAMES = Path(__file__).parent / "data" / "eurovoc-en.zip"


def load_thesaurus(path: Path, lang: str | None = None) -> Thesaurus:
    """The vocabulary in a file of any form that `import` takes, or the installed one of that name."""
    if not path.exists() and str(path).casefold() in installed_names() and (found := installed_thesaurus(str(path))):
        return found
    return read_thesaurus(path, lang)[1]


def read_thesaurus(path: Path, lang: str | None = None) -> tuple[Thesaurus, Thesaurus]:
    """A vocabulary as its file has it, and repaired. What was odd is logged in one line."""
    from lexrubric.thesaurus.forms import read_vocabulary  # the RDF parser is seldom needed

    path = path / "eurovoc.jsonl.xz" if path.is_dir() else path
    as_written = read_vocabulary(path, lang)
    thesaurus, oddities = repaired(as_written)
    if oddities:
        log.warning(f"{path.name} has {'; '.join(oddities)}.")
    return as_written, thesaurus


def shipped_thesaurus() -> Thesaurus:
    """EuroVoc's English names and microthesauri, with no synonyms and no hierarchy."""
    return unpack(SHIPPED_NAMES.read_bytes())


def default_thesaurus(languages: Collection[str] | None = None) -> Thesaurus:
    return installed_thesaurus(languages=languages) or shipped_thesaurus()
