"""Training a catchphrase model, and scoring one."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lexrubric.api.catchphrases import catchphrase_task
from lexrubric.api.loading import Model, ModelSource, load_model, model_for
from lexrubric.api.notices import report_failures
from lexrubric.api.reading import Inputs, read_all
from lexrubric.batch.run import run_batch
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.evaluation.report import Report
from lexrubric.messages import log, track

if TYPE_CHECKING:
    from lexrubric.phrases.background import Background

_TASK = "catchphrases"
_FEW_JUDGMENTS = 50
_MOSTLY_ENGLISH = 0.9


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
    from lexrubric.phrases.corpus import prepare
    from lexrubric.phrases.engine import restore
    from lexrubric.phrases.training import train

    models.check_destination(Path(output))
    judgments, failures = prepare(read_all(inputs, jobs=jobs))
    held_out, dev_failures = prepare(read_all(dev, jobs=jobs)) if dev else ([], [])
    report_failures(failures + dev_failures)
    stored = train([judgments], _background(judgments, background, jobs), seed=seed, jobs=jobs)
    if len(judgments) < _FEW_JUDGMENTS:
        log.warning(f"{len(judgments)} judgments teach little of a court's habits: expect many generic phrases.")
    training = {"judgments": len(judgments), "failures": len(failures) + len(dev_failures)}
    scores = {"dev": evaluate_catchphrases(held_out, model=restore(stored), jobs=jobs).measures} if held_out else {}
    models.save(replace(stored, manifest={**stored.manifest, "training": training, "scores": scores}), Path(output))
    return load_model(output)


def evaluate_catchphrases(documents: Inputs, *, model: ModelSource = None, jobs: int | None = None) -> Report:
    """Score a model's raw ranking against the catchphrases that the documents carry."""
    import numpy as np

    from lexrubric.evaluation.catchphrases import AVERAGES, DEPTH, summarise
    from lexrubric.evaluation.splits import fingerprints

    ranker = model_for(_TASK, model)
    items = list(read_all(documents, jobs=jobs))
    failures = [item for item in items if isinstance(item, Failure)]
    judgments = [item for item in items if isinstance(item, Document) and item.catchphrases]
    if not judgments:
        raise UsageError('No document has catchphrases to compare with. Give a corpus with a "catchphrases" list.')
    outcomes = run_batch(catchphrase_task(model=ranker, limit=DEPTH, raw=True), judgments, jobs)
    judged = []
    for judgment, outcome in zip(judgments, track(outcomes, "Judgments", len(judgments)), strict=True):
        if isinstance(outcome, Failure):
            failures.append(outcome)  # and it counts as all wrong
        found = () if isinstance(outcome, Failure) else outcome.catchphrases or ()
        judged.append((judgment, [catchphrase.phrase for catchphrase in found]))
    measures, worst = summarise(judged)
    seen = np.isin(fingerprints(judgments), ranker.stored.arrays["fingerprints"])
    return Report(
        *(_TASK, ranker.stored.name, len(judgments), measures, AVERAGES),
        worst=worst,
        seen_in_training=tuple(judgments[at].id for at in np.flatnonzero(seen)),
        failures=tuple(failures),
    )


def _background(judgments: list[Document], unlabelled: Inputs | None, jobs: int | None) -> "Background":
    from lexrubric.phrases.background import learn_background
    from lexrubric.phrases.words import Grammar

    other_languages = sorted({judgment.lang for judgment in judgments if judgment.lang} - {"en"})
    english = sum(judgment.lang in ("en", None) for judgment in judgments)
    if unlabelled is None and english >= _MOSTLY_ENGLISH * len(judgments):
        return model_for(_TASK, None).background
    items = list(read_all(unlabelled or (), jobs=jobs))
    report_failures([item for item in items if isinstance(item, Failure)])
    texts = [item.text for item in (*judgments, *items) if isinstance(item, Document)]
    grammar = Grammar.english() if english else Grammar.empty()
    for lang in other_languages:
        grammar = grammar.adding_common_words([judgment.text for judgment in judgments if judgment.lang == lang])
    return learn_background(grammar, texts, jobs=jobs)
