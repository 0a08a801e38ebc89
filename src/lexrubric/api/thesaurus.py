"""Installing a thesaurus, and looking concepts up in it."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import quote

from lexrubric.errors import InputError, LexrubricError, UsageError
from lexrubric.files import FileState, file_state
from lexrubric.messages import log
from lexrubric.text.language import checked_language

if TYPE_CHECKING:
    from lexrubric.thesaurus import Hit, Level, Thesaurus

ThesaurusSource: TypeAlias = "str | os.PathLike[str] | Thesaurus | None"
"""A vocabulary's file, its installed name, one that is already open, or None for EuroVoc."""

_RELEASE = "http://publications.europa.eu/resource/distribution/eurovoc/20260708-0/zip/skos_core/"
_FILE = "eurovoc_in_skos_core_concepts.zip"
EUROVOC_RELEASE_URL = (
    "https://op.europa.eu/o/opportal-service/euvoc-download-handler"
    f"?cellarURI={quote(_RELEASE + _FILE, safe='')}&fileName={_FILE}"
)
"""EuroVoc 4.24. The address of a later release cannot be worked out from its number."""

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


def update_thesaurus(url: str = EUROVOC_RELEASE_URL, *, replace: bool = False) -> "Thesaurus":
    """Download a release of EuroVoc and install it. If anything fails, the installed one stays as it was."""
    from lexrubric.thesaurus.download import download
    from lexrubric.thesaurus.sources import read_thesaurus

    with tempfile.TemporaryDirectory() as folder:
        try:
            path = download(url, Path(folder))
            try:
                release, _ = read_thesaurus(path)
            except UsageError as error:
                raise LexrubricError("the file is damaged or is not SKOS") from error
            if release.name != "EuroVoc":
                raise LexrubricError("the file holds another vocabulary")
        except LexrubricError as error:
            raise LexrubricError(
                f"Cannot get EuroVoc from {url}: {error}. Nothing was changed. "
                "Give another --url, or download the file and use `lexrubric thesaurus import`."
            ) from error
    return _install(release, None, replace)


def import_thesaurus(
    path: str | os.PathLike[str], *, lang: str | None = None, name: str | None = None, replace: bool = False
) -> "Thesaurus":
    """Install the vocabulary in a file, under `name` or its own. `lang` is that of labels with no language tag.

    What the file leaves unsaid is kept from the installed vocabulary of that name, unless `replace`.
    """
    from lexrubric.thesaurus.sources import read_thesaurus

    release, _ = read_thesaurus(Path(path), checked_language(lang))
    return _install(release, name, replace)


def open_thesaurus(source: ThesaurusSource = None) -> "Thesaurus":
    """A vocabulary by its file or installed name; by default EuroVoc, as installed or else as shipped.

    It is kept open until its file changes, so repeated calls are cheap.
    """
    from lexrubric.thesaurus import Thesaurus
    from lexrubric.thesaurus.sources import vocabulary_file
    from lexrubric.thesaurus.store import installed_names, stored_path

    if isinstance(source, Thesaurus):
        return source
    if source is not None and Path(source).exists():
        return _from_file(Path(source), file_state(vocabulary_file(Path(source))))
    name = "eurovoc" if source is None else os.fspath(source).casefold()
    if name not in (known := ["eurovoc", *installed_names()]):
        raise UsageError(f"{source} is neither a file nor an installed vocabulary ({', '.join(sorted(set(known)))}).")
    return _installed(name, file_state(stored_path(name)))


def search_thesaurus(
    query: str,
    *,
    lang: str | None = None,
    limit: int = 10,
    thesaurus: ThesaurusSource = None,
) -> "list[Hit]":
    """Concepts by id, URI, label or synonym, best first, whatever the case and accents."""
    opened = open_thesaurus(thesaurus)
    return opened.search(query, lang=_available(opened, lang), limit=limit)


def show_concept(concept: str, *, lang: str | None = None, thesaurus: ThesaurusSource = None) -> Entry:
    """The entry of a concept, given by its id, its URI or one of its terms."""
    opened = open_thesaurus(thesaurus)
    lang = _available(opened, lang)
    found = opened.concepts[_identified(opened, str(concept), lang)]
    lang = lang or opened.main_language

    def links(ids: Sequence[str], level: "Level" = "concept") -> tuple[Link, ...]:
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


def _identified(thesaurus: "Thesaurus", concept: str, lang: str | None) -> str:
    from lexrubric.thesaurus import best_exact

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
    raise InputError(f"{concept!r} {problem} in {thesaurus}. {remedy}")


def _available(thesaurus: "Thesaurus", lang: str | None) -> str | None:
    lang = checked_language(lang)
    names_only = thesaurus.name == "EuroVoc" and thesaurus.languages == {"en"} and not thesaurus.narrower
    if lang and lang not in thesaurus.languages:
        remedy = _GET_ALL if names_only else "Choose one of those."
        has = ", ".join(sorted(thesaurus.languages))
        raise UsageError(f"{thesaurus} has no names in {lang!r}, only in {has}. {remedy}")
    if names_only:
        _say_names_only()
    return lang


@lru_cache(maxsize=4)
def _from_file(path: Path, state: FileState) -> "Thesaurus":
    from lexrubric.thesaurus import load_thesaurus

    return load_thesaurus(path)


@lru_cache(maxsize=4)
def _installed(name: str, state: FileState) -> "Thesaurus":
    from lexrubric.thesaurus import installed_thesaurus, shipped_thesaurus

    return installed_thesaurus(name) or shipped_thesaurus().knowing((), _shipped_replacements())


@cache
def _say_names_only() -> None:
    """Once a process: a type-ahead would repeat it at every key."""
    log.warning(f"Only EuroVoc's English names are installed. {_GET_ALL}")


def _install(release: "Thesaurus", name: str | None, replace: bool) -> "Thesaurus":
    from lexrubric.thesaurus.install import install

    return install(release, name=name, afresh=replace, eurovoc_replacements=_shipped_replacements())


def _shipped_replacements() -> dict[str, str]:
    """The official core export marks no replacements, and the shipped concept model knows them."""
    from lexrubric.models.folder import SHIPPED, read_manifest

    return read_manifest(SHIPPED / "concepts").get("replacements", {})
