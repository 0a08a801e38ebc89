"""Putting a vocabulary into the user's data folder. Nothing there changes until the new one is read whole."""

from dataclasses import replace
from pathlib import Path

from lexrubric.errors import LexrubricError, UsageError
from lexrubric.messages import log
from lexrubric.text.language import checked_language
from lexrubric.thesaurus.releases import carried_over, is_excerpt
from lexrubric.thesaurus.repair import repaired
from lexrubric.thesaurus.sources import read_thesaurus, shipped_replacements, shipped_thesaurus
from lexrubric.thesaurus.store import installed_thesaurus, installing, store
from lexrubric.thesaurus.vocabulary import Thesaurus


def install_file(path: Path, *, lang: str | None, name: str | None, afresh: bool) -> Thesaurus:
    with installing():
        return _install(read_thesaurus(path, checked_language(lang))[0], name, afresh)


def install_release(url: str, *, afresh: bool) -> Thesaurus:
    with installing() as downloads:
        try:
            release = _downloaded(url, downloads)
        except LexrubricError as error:
            raise LexrubricError(
                f"Cannot get EuroVoc from {url}: {str(error).rstrip('.')}. Nothing was changed.",
                "Give another --url, or download the file and use `lexrubric thesaurus import`.",
                code=error.code,
            ) from error
        return _install(release, None, afresh)


def _downloaded(url: str, folder: Path) -> Thesaurus:
    from lexrubric.thesaurus.download import download  # which imports the HTTP library

    path = download(url, folder)
    try:
        release, _ = read_thesaurus(path)
    except UsageError as error:
        raise LexrubricError("the file is damaged or is not SKOS", code="bad-vocabulary") from error
    if release.name != "EuroVoc":
        raise LexrubricError("the file holds another vocabulary", code="bad-vocabulary")
    return release


def _install(release: Thesaurus, name: str | None, afresh: bool) -> Thesaurus:
    """Store `release` over the vocabulary of the same name, or in place of it if `afresh`."""
    if name and name.casefold() != release.name.casefold():
        if name.casefold() == "eurovoc":
            raise UsageError(
                "That vocabulary is not EuroVoc, and cannot take its place.",
                "Choose another --name.",
                code="name-in-use",
            )
        release = replace(release, name=name)
    earlier = None if afresh else installed_thesaurus(release.name)
    if earlier and earlier.namespace != release.namespace:
        raise UsageError(
            f"Another vocabulary is installed as {earlier.name}.",
            "Give this one its own --name, or use --replace.",
            code="name-in-use",
        )
    if release.name == "EuroVoc":
        earlier = earlier or shipped_thesaurus()
    if earlier:
        if is_excerpt(release, earlier):
            log.warning(
                f"The file holds only part of {release.name} ({len(release.concepts):,} concepts), "
                "so the other concepts stay as they were."
            )
        release = carried_over(release, earlier)
    if release.name == "EuroVoc":
        release = release.knowing((), shipped_replacements())
    thesaurus, _ = repaired(release)
    store(thesaurus)
    return thesaurus
