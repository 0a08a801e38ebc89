"""Scoring whichever task a corpus, a model or an index is for."""

import os

from lexrubric.api.catchphrase_training import evaluate_catchphrases
from lexrubric.api.concept_training import evaluate_concepts
from lexrubric.api.loading import ModelSource, is_shipped, load_model
from lexrubric.api.precedents import evaluate_precedents
from lexrubric.api.reading import Inputs, read_all
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.batch.trial import in_language, refuse_unused, task_of
from lexrubric.evaluation.report import Report


def evaluate(
    inputs: Inputs,
    *,
    model: ModelSource = None,
    index: str | os.PathLike[str] | None = None,
    thesaurus: ThesaurusSource = None,
    lang: str | None = None,
    jobs: int | None = None,
) -> Report:
    """Compare results with the corpus's own `labels`, `catchphrases` or, given an index, `cites`.

    An option that the task has no use for, such as a thesaurus for catchphrases, is refused.
    """
    items = read_all(inputs, jobs=jobs, lang=lang)
    model = None if is_shipped(model) else load_model(model) if isinstance(model, str | os.PathLike) else model
    if index is not None:
        refuse_unused("an index", model=model, thesaurus=thesaurus)
        return evaluate_precedents(in_language(items, lang), index, jobs=jobs)
    task, documents = task_of(items) if model is None else (model.stored.manifest["task"], items)
    if task == "catchphrases":
        refuse_unused("catchphrases", thesaurus=thesaurus)
        return evaluate_catchphrases(documents, model=model, lang=lang, jobs=jobs)
    return evaluate_concepts(documents, model=model, thesaurus=thesaurus, lang=lang, jobs=jobs)
