"""Scoring a model against the catchphrases that judgments carry."""

from collections.abc import Iterable

from lexrubric.batch.trial import run_trial
from lexrubric.document import Document, Failure
from lexrubric.evaluation.catchphrases import AVERAGES, DEPTH, summarise
from lexrubric.evaluation.report import Report
from lexrubric.phrases.options import CatchphraseOptions
from lexrubric.phrases.proposals import PhraseModel
from lexrubric.phrases.task import listing_task


def score_model(
    model: PhraseModel, items: Iterable[Document | Failure], *, lang: str | None = None, jobs: int | None = None
) -> Report:
    task = listing_task(model, CatchphraseOptions(limit=DEPTH, raw=True, lang=lang))
    trial = run_trial(task, items, "catchphrases", jobs)
    rankings = [[found.phrase for found in result.catchphrases or ()] if result else [] for result in trial.outcomes]
    measures, worst = summarise(list(zip(trial.documents, rankings, strict=True)))
    trained_on = model.stored.arrays["fingerprints"]
    return trial.report("catchphrases", model.stored.name, measures, AVERAGES, worst=worst, trained_on=trained_on)
