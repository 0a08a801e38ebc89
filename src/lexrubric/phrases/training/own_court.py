"""`train catchphrases`: a model of the user's own court."""

from collections.abc import Iterable
from dataclasses import replace

from lexrubric.batch.notices import report_failures
from lexrubric.document import Document, Failure
from lexrubric.messages import log
from lexrubric.models import StoredModel
from lexrubric.phrases.candidates.background import Background, learn_background
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.engine import Engine, restore
from lexrubric.phrases.scoring import score_model
from lexrubric.phrases.training.corpus import prepare
from lexrubric.phrases.training.fitting import train

Items = Iterable[Document | Failure]

_FEW_JUDGMENTS = 50
_MOSTLY_ENGLISH = 0.9


def train_on_court(
    items: Items, dev: Items | None, unlabelled: Items | None, shipped: Engine, *, seed: int, jobs: int | None
) -> StoredModel:
    judgments, failures = prepare(items)
    held_out, dev_failures = prepare(dev) if dev is not None else ([], [])
    report_failures(failures + dev_failures)
    stored = train([judgments], _background(judgments, unlabelled, shipped, jobs), seed=seed, jobs=jobs)
    if len(judgments) < _FEW_JUDGMENTS:
        log.warning(f"{len(judgments)} judgments teach little of a court's habits: expect many generic phrases.")
    training = {"judgments": len(judgments), "failures": len(failures) + len(dev_failures)}
    scores = {"dev": score_model(restore(stored), held_out, jobs=jobs).measures} if held_out else {}
    return replace(stored, manifest={**stored.manifest, "training": training, "scores": scores})


def _background(judgments: list[Document], unlabelled: Items | None, shipped: Engine, jobs: int | None) -> Background:
    other_languages = sorted({judgment.lang for judgment in judgments if judgment.lang} - {"en"})
    english = sum(judgment.lang in ("en", None) for judgment in judgments)
    if unlabelled is None and english >= _MOSTLY_ENGLISH * len(judgments):
        return shipped.background
    items = list(unlabelled or ())
    report_failures([item for item in items if isinstance(item, Failure)])
    texts = [item.text for item in (*judgments, *items) if isinstance(item, Document)]
    grammar = shipped.background.grammar
    if not english:
        grammar = Grammar(grammar.analyzer, None, grammar.traits, grammar.keys[:0], grammar.roles[:0])
    for lang in other_languages:
        grammar = grammar.adding_common_words([judgment.text for judgment in judgments if judgment.lang == lang])
    return learn_background(grammar, texts, jobs=jobs)
