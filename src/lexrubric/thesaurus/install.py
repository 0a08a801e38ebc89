"""Putting a vocabulary into the user's data folder. Nothing there changes until the new one is read whole."""

from collections.abc import Mapping
from dataclasses import replace

from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.thesaurus.releases import carried_over, is_excerpt
from lexrubric.thesaurus.repair import repaired
from lexrubric.thesaurus.sources import shipped_thesaurus
from lexrubric.thesaurus.store import installed_thesaurus, store
from lexrubric.thesaurus.vocabulary import Thesaurus


def install(
    release: Thesaurus, *, name: str | None, afresh: bool, eurovoc_replacements: Mapping[str, str]
) -> Thesaurus:
    """Store `release` over the vocabulary of the same name, or in place of it if `afresh`."""
    if name and name.casefold() != release.name.casefold():
        if name.casefold() == "eurovoc":
            raise UsageError("That vocabulary is not EuroVoc, and cannot take its place. Choose another --name.")
        release = replace(release, name=name)
    earlier = None if afresh else installed_thesaurus(release.name)
    if earlier and earlier.namespace != release.namespace:
        raise UsageError(
            f"Another vocabulary is installed as {earlier.name}. Give this one its own --name, or use --replace."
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
        release = release.knowing((), eurovoc_replacements)
    thesaurus, _ = repaired(release)
    store(thesaurus)
    return thesaurus
