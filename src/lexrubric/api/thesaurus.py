"""Installing a thesaurus, and looking concepts up in it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import quote

if TYPE_CHECKING:
    from lexrubric.thesaurus import Entry, Hit, Thesaurus

ThesaurusSource: TypeAlias = "str | os.PathLike[str] | Thesaurus | None"
"""A vocabulary's file, its installed name, one that is already open, or None for EuroVoc."""

_RELEASE = "http://publications.europa.eu/resource/distribution/eurovoc/20260708-0/zip/skos_core/"
_FILE = "eurovoc_in_skos_core_concepts.zip"
EUROVOC_RELEASE_URL = (
    "https://op.europa.eu/o/opportal-service/euvoc-download-handler"
    f"?cellarURI={quote(_RELEASE + _FILE, safe='')}&fileName={_FILE}"
)
"""EuroVoc 4.24. The address of a later release cannot be worked out from its number."""


def update_thesaurus(url: str = EUROVOC_RELEASE_URL, *, replace: bool = False) -> "Thesaurus":
    """Download a release of EuroVoc and install it. If anything fails, the installed one stays as it was."""
    from lexrubric.thesaurus.install import install_release

    return install_release(url, afresh=replace)


def import_thesaurus(
    path: str | os.PathLike[str], *, lang: str | None = None, name: str | None = None, replace: bool = False
) -> "Thesaurus":
    """Install the vocabulary in a file, under `name` or its own. `lang` is that of labels with no language tag.

    What the file leaves unsaid is kept from the installed vocabulary of that name, unless `replace`.
    """
    from lexrubric.thesaurus.install import install_file

    return install_file(Path(path), lang=lang, name=name, afresh=replace)


def open_thesaurus(source: ThesaurusSource = None) -> "Thesaurus":
    """A vocabulary by its file or installed name; by default EuroVoc, as installed or else as shipped.

    It is kept open until its file changes, so repeated calls are cheap.
    """
    from lexrubric.thesaurus.opening import opened

    return opened(source)


def search_thesaurus(
    query: str,
    *,
    lang: str | None = None,
    limit: int = 10,
    thesaurus: ThesaurusSource = None,
) -> "list[Hit]":
    """Concepts by id, URI, label or synonym, best first, whatever the case and accents."""
    from lexrubric.thesaurus.entries import available_language

    opened = open_thesaurus(thesaurus)
    return opened.search(query, lang=available_language(opened, lang), limit=limit)


def show_concept(concept: str, *, lang: str | None = None, thesaurus: ThesaurusSource = None) -> "Entry":
    """The entry of a concept, given by its id, its URI or one of its terms."""
    from lexrubric.thesaurus.entries import entry_of

    return entry_of(str(concept), open_thesaurus(thesaurus), lang)
