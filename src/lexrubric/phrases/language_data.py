"""What catchphrases need to know of each language. It is data, in `data/xx/`; `data/README.md` explains it."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from lexrubric.text.languages import KNOWN_LANGUAGES

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Traits:
    """How a language builds a noun phrase. The defaults are those of English, and of every version-1 model."""

    head_first: bool = False  # "bail commercial", not "commercial lease"
    short_words_join: bool = False  # "l'arrêt" and "n. 44" are two words with nothing between them
    articles: bool = True
    capitalises_nouns: bool = False
    plural_forms: bool = True  # the singular is the plural less its ending, so each is ranked on its own
    base_form_share: float = 0.0  # otherwise, the shortest form that has this share of the mentions is printed
    base_endings: str = ""  # "ksen>s": how the last word of a phrase is put back in its dictionary form
    agreeing_endings: str = ""  # the same for the words before it, which then follow
    agreeing_nouns: str = ""  # the endings of a noun that stays as it is, while one adjective before it changes so


@dataclass(frozen=True)
class WordLists:
    traits: Traits = Traits(short_words_join=True, articles=False, plural_forms=False)
    roles: dict[str, str] = field(default_factory=dict)
    cover: dict[str, str] = field(default_factory=dict)
    editing: dict[str, str] = field(default_factory=dict)


@cache
def word_lists(lang: str | None) -> WordLists:
    """They are empty for a language that has no file."""
    if lang not in KNOWN_LANGUAGES or not (file := _DATA / lang / "words.toml").exists():
        return WordLists()
    entries = tomllib.loads(file.read_text(encoding="utf-8"))
    return WordLists(Traits(**entries.pop("traits")), **entries)


def glossary_source(lang: str | None) -> str:
    files = sorted((_DATA / lang).glob("*.txt")) if lang in KNOWN_LANGUAGES else []
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def items(listed: str) -> list[str]:
    """The phrases of a list that commas separate."""
    return [" ".join(item.split()) for item in listed.split(",") if item.strip()]
