"""What is known of each language. It is data: one file a language, read when first needed.

`en.toml` explains each entry.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

OFFICIAL_LANGUAGES = (
    *("bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "ga", "hr"),
    *("hu", "it", "lt", "lv", "mt", "nl", "pl", "pt", "ro", "sk", "sl", "sv"),
)
KNOWN_LANGUAGES = tuple(sorted((*OFFICIAL_LANGUAGES, "ca")))  # those that have a file


@dataclass(frozen=True)
class LanguageFacts:
    """The entries of one file, spelled as they are there."""

    determiners: tuple[str, ...] = ()
    genitives: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    other_function_words: tuple[str, ...] = ()
    endings: tuple[tuple[int, str], ...] = ()
    invariable: str = ""

    @property
    def function_words(self) -> tuple[str, ...]:
        return (*self.determiners, *self.genitives, *self.links, *self.other_function_words)


@cache
def facts_of(lang: str | None) -> LanguageFacts:
    """All entries are empty for a language that has no file."""
    if lang not in KNOWN_LANGUAGES:
        return LanguageFacts()
    entries = tomllib.loads((Path(__file__).parent / f"{lang}.toml").read_text(encoding="utf-8"))
    words = {role: tuple(listed.split()) for role, listed in entries["function_words"].items()}
    return LanguageFacts(
        determiners=words["determiners"],
        genitives=words["genitives"],
        links=words["links"],
        other_function_words=words["others"],
        endings=tuple((int(shortest_stem), listed) for shortest_stem, listed in entries["endings"].items()),
        invariable=entries.get("invariable", ""),
    )
