"""Looking one concept up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lexrubric.errors import InputError, UsageError
from lexrubric.messages import log
from lexrubric.text.language import checked_language
from lexrubric.thesaurus.search import best_exact
from lexrubric.thesaurus.vocabulary import Level, Thesaurus

_GET_ALL = "Run `lexrubric thesaurus update` for synonyms, the hierarchy and the other languages."
_NEAR_HITS = 4  # offered when a term names no one concept


@dataclass(frozen=True, slots=True)
class Link:
    """A concept, microthesaurus or domain that an entry refers to."""

    id: str
    label: str


@dataclass(frozen=True, slots=True)
class Entry:
    """What the thesaurus says of one concept, in one language."""

    id: str
    uri: str
    label: str
    lang: str
    synonyms: tuple[str, ...]
    broader: tuple[Link, ...]
    narrower: tuple[Link, ...]
    related: tuple[Link, ...]
    microthesauri: tuple[Link, ...]
    domains: tuple[Link, ...]
    deprecated: bool
    replaced_by: tuple[Link, ...]
    thesaurus: str


def entry_of(concept: str, opened: Thesaurus, lang: str | None) -> Entry:
    lang = available_language(opened, lang)
    found = opened.concepts[_identified(opened, concept, lang)]
    lang = lang or opened.main_language

    def links(ids: Sequence[str], level: Level = "concept") -> tuple[Link, ...]:
        return tuple(Link(id, opened.label(id, lang, level)) for id in dict.fromkeys(ids))

    return Entry(
        found.id,
        found.uri,
        opened.label(found.id, lang),
        lang if lang in found.labels else opened.main_language,
        tuple(found.alt_labels.get(lang, ())),
        links(found.broader),
        links(opened.narrower.get(found.id, ())),
        links(found.related),
        links(opened.at_level(found.id, "microthesaurus"), "microthesaurus"),
        links(opened.at_level(found.id, "domain"), "domain"),
        found.deprecated,
        links([opened.current(successor) for successor in found.replaced_by]),
        str(opened),
    )


def _identified(thesaurus: Thesaurus, concept: str, lang: str | None) -> str:
    if found := thesaurus.by_reference(concept):
        return found
    # A whole term of the main language beats any other, and building every language's table takes a second.
    hits = thesaurus.search(concept, lang=lang or thesaurus.main_language, limit=_NEAR_HITS)
    if not lang and not best_exact(hits):
        hits = thesaurus.search(concept, limit=_NEAR_HITS)
    exact = best_exact(hits)
    if len(exact) == 1:
        return exact[0].id
    if lang and not exact and (found := thesaurus.identify(concept)):
        return found
    near = ", ".join(f"{hit.id} ({hit.label})" for hit in exact or hits)
    problem = "names several concepts" if exact else "is not an id, a URI or a whole term"
    remedy = f"Give an id, such as {near}." if near else "Try `lexrubric thesaurus search`."
    raise InputError(f"{concept!r} {problem} in {thesaurus}. {remedy}", code="unknown-concept")


def available_language(thesaurus: Thesaurus, lang: str | None) -> str | None:
    lang = checked_language(lang)
    names_only = thesaurus.name == "EuroVoc" and thesaurus.languages == {"en"} and not thesaurus.narrower
    if lang and lang not in thesaurus.languages:
        remedy = _GET_ALL if names_only else "Choose one of those."
        has = ", ".join(sorted(thesaurus.languages))
        raise UsageError(f"{thesaurus} has no names in {lang!r}, only in {has}. {remedy}", code="unsupported-language")
    if names_only:
        _say_names_only()
    return lang


@cache
def _say_names_only() -> None:
    """Once a process: a type-ahead would repeat it at every key."""
    log.warning(f"Only EuroVoc's English names are installed. {_GET_ALL}")
