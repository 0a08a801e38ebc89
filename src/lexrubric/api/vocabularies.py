"""Which thesaurus goes with a concept model."""

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from lexrubric.api.loading import ModelSource, is_shipped, model_for
from lexrubric.api.thesaurus import ThesaurusSource, open_thesaurus
from lexrubric.errors import UsageError
from lexrubric.files import FileState, file_state

if TYPE_CHECKING:
    from lexrubric.concepts.scoring import ConceptScorer
    from lexrubric.thesaurus import Thesaurus

GET_EUROVOC = "Run `lexrubric thesaurus update` once to install the whole of EuroVoc."


def model_and_thesaurus(
    model: ModelSource, thesaurus: ThesaurusSource, languages: Collection[str] | None = None
) -> "tuple[ConceptScorer, Thesaurus]":
    """The model, and a thesaurus that knows all its concepts, with labels in at least `languages`.

    A vocabulary other than EuroVoc, given with no model, becomes a model that finds its terms.
    """
    given = None if thesaurus is None else open_thesaurus(thesaurus)
    if is_shipped(model) and given is not None and given.name != "EuroVoc":
        return _term_finder(given), given
    scorer = model_for("concepts", model)
    manifest = scorer.stored.manifest
    if given is None:
        from lexrubric.thesaurus.store import stored_path

        state = file_state(stored_path(manifest["thesaurus"]["name"]))
        return scorer, _own_thesaurus(scorer, None if languages is None else frozenset(languages), state)
    if given.name != manifest["thesaurus"]["name"] and not given.concepts.keys() & set(manifest["concepts"]):
        raise UsageError(
            f"The model was trained on {manifest['thesaurus']['name']}, not {given.name}. Give one or the other."
        )
    return scorer, _completed_once(given, scorer)


def training_thesaurus(thesaurus: ThesaurusSource, base: ModelSource) -> "Thesaurus":
    """The one given, else that of the model being adapted, else EuroVoc; with the replacements known for it."""
    from lexrubric.models import SHIPPED
    from lexrubric.models.folder import read_manifest

    if base is not None:
        return model_and_thesaurus(base, thesaurus)[1]
    if (opened := open_thesaurus(thesaurus)).name != "EuroVoc":
        return opened
    shipped = read_manifest(SHIPPED / "concepts")
    return opened.knowing(shipped["concepts"] if thesaurus is None else (), shipped["replacements"])


@lru_cache(maxsize=4)
def _term_finder(thesaurus: "Thesaurus") -> "ConceptScorer":
    from lexrubric.concepts.engine import restore
    from lexrubric.concepts.training import train

    return restore(train([], thesaurus))


def _completed(thesaurus: "Thesaurus", scorer: "ConceptScorer") -> "Thesaurus":
    manifest = scorer.stored.manifest
    return thesaurus.knowing(manifest["concepts"], manifest.get("replacements", {}))


_completed_once = lru_cache(maxsize=4)(_completed)  # each copy would build its own tables of terms


@lru_cache(maxsize=8)
def _own_thesaurus(scorer: "ConceptScorer", languages: frozenset[str] | None, state: FileState) -> "Thesaurus":
    """The installed release, else the copy in the model, else the shipped names."""
    from lexrubric.thesaurus import installed_thesaurus, shipped_thesaurus
    from lexrubric.thesaurus.packed import unpack

    manifest, copy = scorer.stored.manifest, scorer.stored.arrays.get("thesaurus")
    languages = languages and languages | {"en", manifest["languages"][0]}
    found = installed_thesaurus(manifest["thesaurus"]["name"], languages)
    if found is None:
        found = shipped_thesaurus() if copy is None else unpack(copy.tobytes(), languages)
    return _completed(found, scorer)
