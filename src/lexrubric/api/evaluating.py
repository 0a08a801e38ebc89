"""Scoring whichever task a corpus, a model or an index is for."""

import os
from itertools import chain, islice

from lexrubric.api.catchphrase_training import evaluate_catchphrases
from lexrubric.api.concept_training import evaluate_concepts
from lexrubric.api.loading import ModelSource, is_shipped, load_model
from lexrubric.api.reading import Inputs, read_all
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.document import Document
from lexrubric.errors import UsageError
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
    """Compare results with the corpus's own `labels`, `catchphrases` or, given an index, `cites`."""
    items = read_all(inputs, jobs=jobs)
    if index is not None:
        from lexrubric.api.precedents import evaluate_precedents

        return evaluate_precedents(items, index, jobs=jobs)
    opening = list(islice(items, 200))
    sample = [item for item in opening if isinstance(item, Document)]
    model = None if is_shipped(model) else load_model(model) if isinstance(model, str | os.PathLike) else model
    if model is not None:
        task = model.stored.manifest["task"]
    elif any(document.labels for document in sample):
        task = "concepts"
    elif any(document.cites for document in sample):
        raise UsageError("These documents list the cases that they cite. Give the index to search with --in.")
    else:
        task = "catchphrases" if any(document.catchphrases for document in sample) else "concepts"
    if task == "catchphrases":
        return evaluate_catchphrases(chain(opening, items), model=model, jobs=jobs)
    return evaluate_concepts(chain(opening, items), model=model, thesaurus=thesaurus, lang=lang, jobs=jobs)
