"""What is known of each language. It is data: one file a language, read when first needed.

`en.toml` explains each entry.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from lexrubric.text.folding import folded

OFFICIAL_LANGUAGES = (
    *("bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "ga", "hr"),
    *("hu", "it", "lt", "lv", "mt", "nl", "pl", "pt", "ro", "sk", "sl", "sv"),
)
KNOWN_LANGUAGES = tuple(sorted((*OFFICIAL_LANGUAGES, "ca")))  # those that have a file

Words = tuple[str, ...]


@dataclass(frozen=True)
class LanguageFacts:
    """The entries of one file, spelled as they are there."""

    determiners: Words = ()
    genitives: Words = ()
    links: Words = ()
    other_function_words: Words = ()
    endings: tuple[tuple[int, str], ...] = ()
    invariable: str = ""
    months: tuple[Words, ...] = ()
    kinds: dict[str, Words] = field(default_factory=dict)
    body_openers: Words = ()
    subject_openers: Words = ()
    title_verbs: Words = ()
    title_joins: Words = ()
    date_introducers: Words = ()
    enacted: Words = ()
    courts: Words = ()
    versus: Words = ()
    under_appeal: Words = ()
    decided: Words = ()

    @property
    def function_words(self) -> Words:
        return (*self.determiners, *self.genitives, *self.links, *self.other_function_words)


@cache
def facts_of(lang: str | None) -> LanguageFacts:
    """All entries are empty for a language that has no file."""
    if lang not in KNOWN_LANGUAGES:
        return LanguageFacts()
    entries = tomllib.loads((Path(__file__).parent / f"{lang}.toml").read_text(encoding="utf-8"))
    roles, kinds, titles = (
        {name: tuple(listed.split()) for name, listed in entries[section].items()}
        for section in ("function_words", "kinds", "titles")
    )
    return LanguageFacts(
        determiners=roles["determiners"],
        genitives=roles["genitives"],
        links=roles["links"],
        other_function_words=roles["others"],
        endings=tuple((int(shortest_stem), listed) for shortest_stem, listed in entries["endings"].items()),
        invariable=entries.get("invariable", ""),
        months=tuple(tuple(forms.split()) for forms in entries["dates"]["months"]),
        enacted=tuple(entries["dates"].get("enacted", ())),
        date_introducers=tuple(entries["dates"].get("introducers", "").split()),
        kinds=kinds,
        title_verbs=titles.get("verbs", ()),
        title_joins=titles.get("joins", ()),
        body_openers=titles["body_openers"],
        subject_openers=titles["subject_openers"],
        courts=tuple(entries["judgments"]["courts"]),
        versus=tuple(entries["judgments"]["versus"].split()),
        under_appeal=tuple(entries["judgments"].get("under_appeal", ())),
        decided=tuple(entries["judgments"].get("decided", ())),
    )


@cache
def spelled_in_any_language(entry: str) -> frozenset[str]:
    """The words of one entry of LanguageFacts, for a text whose language is not yet known."""
    return frozenset(word for lang in KNOWN_LANGUAGES for word in getattr(facts_of(lang), entry))


@cache
def in_any_language(entry: str) -> frozenset[str]:
    """The same words, folded."""
    return frozenset(map(folded, spelled_in_any_language(entry)))
