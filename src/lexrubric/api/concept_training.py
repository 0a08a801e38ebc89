"""Training a concept model, and scoring one."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexrubric.api.loading import Model, ModelSource, load_model, model_for
from lexrubric.api.reading import Inputs, read_all
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus, training_thesaurus
from lexrubric.evaluation.report import Report


def train_concepts(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    dev: Inputs | None = None,
    thesaurus: ThesaurusSource = None,
    base: ModelSource = None,
    lang: str | None = None,
    rounds: int | None = None,
    credit: Sequence[str] = (),
    seed: int = 0,
    jobs: int | None = None,
) -> Model:
    """Train on indexed documents, and save the model in the folder `output`.

    `base` is a model to adapt; "shipped" names the one that ships. `dev` chooses the threshold and gives the scores
    in the manifest. `credit` records the data's sources and licences there. A document that cannot be used is
    logged, left out, and counted as `training.failures`.
    """
    from lexrubric.concepts.training import TrainingOptions, train_for_user
    from lexrubric.models import saving

    with saving(Path(output)) as save:
        earlier = None if base is None else model_for("concepts", base)
        options = TrainingOptions(lang=lang, rounds=rounds, credit=tuple(credit), seed=seed, jobs=jobs)
        corpus, held_out = read_all(inputs, jobs=jobs), read_all(dev, jobs=jobs) if dev else None
        save(train_for_user(corpus, held_out, training_thesaurus(thesaurus, earlier), earlier, options))
    return load_model(output)


def evaluate_concepts(
    inputs: Inputs,
    *,
    model: ModelSource = None,
    thesaurus: ThesaurusSource = None,
    lang: str | None = None,
    jobs: int | None = None,
) -> Report:
    """Score a model against the labels that the documents carry."""
    from lexrubric.concepts.assessment import assess

    return assess(*model_and_thesaurus(model, thesaurus), read_all(inputs, jobs=jobs), lang, jobs)


def labelled(*arguments: Any) -> Any:
    from lexrubric.concepts import labelled

    return labelled.labelled(*arguments)
