"""Which thesaurus goes with a concept model."""

from collections.abc import Collection
from functools import lru_cache

from lexrubric.caching import kept
from lexrubric.concepts.scoring import ConceptScorer
from lexrubric.errors import UsageError
from lexrubric.files import FileState, file_state
from lexrubric.models.folder import SHIPPED, read_manifest
from lexrubric.thesaurus import Thesaurus, installed_thesaurus, shipped_thesaurus
from lexrubric.thesaurus.packed import unpack
from lexrubric.thesaurus.store import stored_path

GET_EUROVOC = "Run `lexrubric thesaurus update` once to install the whole of EuroVoc."


def thesaurus_for(scorer: ConceptScorer, given: Thesaurus | None, languages: Collection[str] | None) -> Thesaurus:
    """A thesaurus that knows all the model's concepts, with labels in at least `languages`."""
    manifest = scorer.stored.manifest
    name = manifest["thesaurus"]["name"]
    if given is None:
        return _own(scorer, None if languages is None else frozenset(languages), file_state(stored_path(name)))
    if given.name != name and not given.concepts.keys() & set(manifest["concepts"]):
        raise UsageError(
            f"The model was trained on {name}, not {given.name}. Give one or the other.", code="other-thesaurus"
        )
    return _completed_once(given, scorer)


def with_shipped_replacements(thesaurus: Thesaurus, *, all_concepts: bool) -> Thesaurus:
    """EuroVoc with the retired concepts that the shipped model knows of, and perhaps all its others. Else as it is."""
    if thesaurus.name != "EuroVoc":
        return thesaurus
    shipped = read_manifest(SHIPPED / "concepts")
    return thesaurus.knowing(shipped["concepts"] if all_concepts else (), shipped["replacements"])


def _completed(thesaurus: Thesaurus, scorer: ConceptScorer) -> Thesaurus:
    manifest = scorer.stored.manifest
    return thesaurus.knowing(manifest["concepts"], manifest.get("replacements", {}))


_completed_once = lru_cache(4)(_completed)  # each copy would build its own tables of terms


@kept(8)
def _own(scorer: ConceptScorer, languages: frozenset[str] | None, installed: FileState) -> Thesaurus:
    """The installed release, else the copy in the model, else the shipped names."""
    manifest, copy = scorer.stored.manifest, scorer.stored.arrays.get("thesaurus")
    languages = languages and languages | {"en", manifest["languages"][0]}
    found = installed_thesaurus(manifest["thesaurus"]["name"], languages)
    if found is None:
        found = shipped_thesaurus() if copy is None else unpack(copy.tobytes(), languages)
    return _completed(found, scorer)
