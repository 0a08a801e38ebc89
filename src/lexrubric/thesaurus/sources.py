"""Where a thesaurus comes from: a file that the user names, the data folder, or the names that ship."""

from pathlib import Path

from lexrubric.messages import log
from lexrubric.models.folder import SHIPPED, read_manifest
from lexrubric.protected import protect
from lexrubric.thesaurus.packed import unpack
from lexrubric.thesaurus.repair import repaired
from lexrubric.thesaurus.vocabulary import Thesaurus

SHIPPED_NAMES = Path(__file__).parent / "data" / "eurovoc-en.zip"


def load_thesaurus(path: Path, lang: str | None = None) -> Thesaurus:
    """The vocabulary in a file of any form that `import` takes."""
    return read_thesaurus(path, lang)[1]


def read_thesaurus(path: Path, lang: str | None = None) -> tuple[Thesaurus, Thesaurus]:
    """A vocabulary as its file has it, and repaired. What was odd is logged in one line."""
    from lexrubric.thesaurus.forms import read_vocabulary  # the RDF parser is seldom needed

    protect(path)
    path = vocabulary_file(path)
    as_written = read_vocabulary(path, lang)
    thesaurus, oddities = repaired(as_written)
    if oddities:
        log.warning(f"{path.name} has {'; '.join(oddities)}.")
    return as_written, thesaurus


def vocabulary_file(path: Path) -> Path:
    """A folder stands for the JSON Lines of EuroVoc in it."""
    return path / "eurovoc.jsonl.xz" if path.is_dir() else path


def shipped_thesaurus() -> Thesaurus:
    """EuroVoc's English names and microthesauri, with no synonyms and no hierarchy."""
    return unpack(SHIPPED_NAMES.read_bytes())


def shipped_replacements() -> dict[str, str]:
    """What replaces each retired concept. The official core export does not say, and the shipped model knows."""
    return read_manifest(SHIPPED / "concepts").get("replacements", {})
