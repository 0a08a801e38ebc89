"""Suggesting concepts as a task for a batch."""

from collections.abc import Sequence

from lexrubric.batch.run import Task, in_languages
from lexrubric.caching import kept
from lexrubric.concepts.scoring import ConceptScorer, certainties
from lexrubric.concepts.selection import Choice, Selector
from lexrubric.concepts.vocabularies import GET_EUROVOC
from lexrubric.document import Document, Result
from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.thesaurus import Thesaurus


def task_of(scorer: ConceptScorer, thesaurus: Thesaurus, choice: Choice, lang: str | None) -> Task:
    """`lang` overrides the language of the documents."""
    if choice.label_lang and choice.label_lang not in thesaurus.languages:
        remedy = GET_EUROVOC if thesaurus.name == "EuroVoc" else "Choose another language for them."
        raise UsageError(f"{thesaurus} has no names in {choice.label_lang!r}.", remedy, code="no-names")
    return in_languages(_kept_task(scorer, thesaurus, choice), scorer.stored.manifest["languages"], lang)


class _ConceptTask:
    def __init__(self, scorer: ConceptScorer, selector: Selector) -> None:
        self._scorer, self._selector = scorer, selector
        self._names = scorer.stored.name, str(selector.thesaurus)
        self._told_of_nameless = False

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        ranking = self._scorer.rank(documents)
        found = self._selector.select(ranking)
        if not self._told_of_nameless and not all(concept.label for concepts in found for concept in concepts):
            self._told_of_nameless = True
            log.warning(f"Some concepts are newer than the names that lexrubric has, and show only ids. {GET_EUROVOC}")
        expected = certainties(ranking, self._selector.default_threshold).round(3).tolist()
        return [
            Result(document, *self._names, concepts, certainty=certainty)
            for document, concepts, certainty in zip(documents, found, expected, strict=True)
        ]


@kept(32)
def _kept_task(scorer: ConceptScorer, thesaurus: Thesaurus, choice: Choice) -> Task:
    """Kept, since working out which concepts a choice allows takes ten times as long as one document."""
    manifest = scorer.stored.manifest
    selector = Selector(manifest["concepts"], thesaurus, manifest["threshold"], choice)
    if selector.ungrouped:
        log.warning(f"{selector.ungrouped} newer concepts belong to no microthesaurus or domain here. {GET_EUROVOC}")
    return _ConceptTask(scorer, selector)
