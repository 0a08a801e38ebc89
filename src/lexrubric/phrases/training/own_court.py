"""`train catchphrases`: a model of the user's own court."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from lexrubric.batch.notices import report_failures
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import fingerprints
from lexrubric.messages import log
from lexrubric.models import StoredModel
from lexrubric.phrases.candidates.background import learn_background
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.engine import Engine, RankerManifest, restore, to_stored
from lexrubric.phrases.language import Language
from lexrubric.phrases.language_data import glossary_source
from lexrubric.phrases.scoring import score_model
from lexrubric.phrases.training.corpus import prepare
from lexrubric.phrases.training.examples import FEWEST_JUDGMENTS, different_judgments, study
from lexrubric.phrases.training.fitting import COURT_TREES, ORDER_TREES, fit_court
from lexrubric.text.language import with_detected_language

Items = Iterable[Document | Failure]

_FEW_JUDGMENTS = 50


def train_on_court(
    items: Items, dev: Items | None, unlabelled: Items | None, shipped: Engine, *, seed: int, jobs: int | None
) -> StoredModel[RankerManifest]:
    """Each language of the corpus gets a court ranker of its own. The general ranker is that of the `shipped` model."""
    judgments, failures = prepare(items)
    held_out, dev_failures = prepare(dev) if dev is not None else ([], [])
    more = list(unlabelled or ())
    report_failures([*failures, *dev_failures, *(item for item in more if isinstance(item, Failure))])
    others = [with_detected_language(item) for item in more if isinstance(item, Document)]

    by_language = _by_language(judgments)
    sizes = {lang: different_judgments(own).max() + 1 for lang, own in by_language.items()}
    if max(sizes.values()) < FEWEST_JUDGMENTS:
        raise UsageError(
            f"Training needs at least {FEWEST_JUDGMENTS} different judgments with catchphrases in one language, "
            f"and got {max(sizes.values())}. Add more, or use the shipped model.",
            code="too-few-documents",
        )
    languages, courts = {}, []
    for lang, own in by_language.items():
        language = languages[lang] = _language(lang, own, [one for one in others if one.lang == lang], shipped, jobs)
        if sizes[lang] >= FEWEST_JUDGMENTS:
            lesson = study(own, language, shipped=False, seed=seed, jobs=jobs)
            courts.append(fit_court(lesson, language, wary=False, seed=seed))
    if len(judgments) < _FEW_JUDGMENTS:
        log.warning(f"{len(judgments)} judgments teach little of a court's habits: expect many generic phrases.")

    stored = to_stored(languages, courts, shipped.general)
    stored = replace(stored, arrays={**stored.arrays, "fingerprints": np.sort(fingerprints(judgments))})
    stored.manifest["settings"] = {"seed": seed, "court_trees": COURT_TREES, "order_trees": ORDER_TREES}
    stored.manifest["training"] = {"judgments": len(judgments), "failures": len(failures) + len(dev_failures)}
    stored.manifest["scores"] = {"dev": score_model(restore(stored), held_out, jobs=jobs).measures} if held_out else {}
    return stored


def _by_language(judgments: Sequence[Document]) -> dict[str, list[Document]]:
    """The commonest language comes first, and takes the judgments that are too short to tell."""
    order = [lang for lang, _ in Counter(judgment.lang for judgment in judgments).most_common() if lang]
    return {lang: [judgment for judgment in judgments if (judgment.lang or order[0]) == lang] for lang in order}


def _language(
    lang: str, judgments: Sequence[Document], unlabelled: Sequence[Document], shipped: Engine, jobs: int | None
) -> Language:
    """Outside English the shipped word statistics are thin, so a court's own texts do better once there are enough."""
    known = shipped.in_language(lang).background if lang in shipped.stored.manifest["languages"] else None
    if known is None or unlabelled or (lang != "en" and len(judgments) >= _FEW_JUDGMENTS):
        texts = [document.text for document in (*judgments, *unlabelled)]
        grammar = known.grammar if known else Grammar.current(lang).adding_common_words(texts)
        known = learn_background(grammar, texts, term_keys=known.term_keys if known else np.empty(0), jobs=jobs)
    return Language(known, glossary_source(lang), shipped.general.constants)
