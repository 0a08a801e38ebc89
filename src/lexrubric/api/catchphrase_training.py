"""Training a catchphrase model, and scoring one."""

import os
from pathlib import Path

from lexrubric.api.loading import Model, ModelSource, load_model, model_for
from lexrubric.api.reading import Inputs, read_all
from lexrubric.evaluation.report import Report


def train_catchphrases(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    dev: Inputs | None = None,
    background: Inputs | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Model:
    """Train on one court's indexed judgments, and save the model in the folder `output`.

    `dev` is scored, and the scores are kept in the manifest. `background` is unlabelled legal text from which to
    learn how words are used; without it, English takes the shipped statistics, and other languages the judgments.
    An input that cannot be read is logged, left out, and counted in the manifest as `training.failures`.
    """
    from lexrubric import models
    from lexrubric.phrases.training.own_court import train_on_court

    with models.saving(Path(output)) as save:
        held_out, unlabelled = (read_all(more, jobs=jobs) if more else None for more in (dev, background))
        shipped = model_for("catchphrases", None)
        save(train_on_court(read_all(inputs, jobs=jobs), held_out, unlabelled, shipped, seed=seed, jobs=jobs))
    return load_model(output)


def evaluate_catchphrases(
    documents: Inputs, *, model: ModelSource = None, lang: str | None = None, jobs: int | None = None
) -> Report:
    """Score a model's raw ranking against the catchphrases that the documents carry."""
    from lexrubric.phrases.scoring import score_model

    return score_model(model_for("catchphrases", model), read_all(documents, jobs=jobs), lang=lang, jobs=jobs)
