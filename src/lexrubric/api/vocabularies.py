"""Opening a concept model together with its thesaurus."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from lexrubric.api.loading import ModelSource, is_shipped, model_for
from lexrubric.api.thesaurus import ThesaurusSource, open_thesaurus

if TYPE_CHECKING:
    from lexrubric.concepts.scoring import ConceptScorer
    from lexrubric.thesaurus import Thesaurus


def model_and_thesaurus(
    model: ModelSource, thesaurus: ThesaurusSource, languages: Collection[str] | None = None
) -> "tuple[ConceptScorer, Thesaurus]":
    """The model, and a thesaurus that knows all its concepts, with labels in at least `languages`.

    A vocabulary other than EuroVoc, given with no model, becomes a model that finds its terms.
    """
    from lexrubric.concepts.vocabularies import thesaurus_for

    given = None if thesaurus is None else open_thesaurus(thesaurus)
    if is_shipped(model) and given is not None and given.name != "EuroVoc":
        from lexrubric.concepts.term_finder import term_finder

        return term_finder(given), given
    scorer = model_for("concepts", model)
    return scorer, thesaurus_for(scorer, given, languages)


def training_thesaurus(thesaurus: ThesaurusSource, base: ModelSource) -> "Thesaurus":
    """The one given, else that of the model being adapted, else EuroVoc; with the replacements known for it."""
    from lexrubric.concepts.vocabularies import with_shipped_replacements

    if base is not None:
        return model_and_thesaurus(base, thesaurus)[1]
    return with_shipped_replacements(open_thesaurus(thesaurus), all_concepts=thesaurus is None)
