"""`train concepts`: from a user's corpus, as it was read, to a model that is ready to save."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lexrubric.batch.notices import report_failures
from lexrubric.concepts.engine import Engine
from lexrubric.concepts.labelled import labelled
from lexrubric.concepts.scoring import ConceptScorer
from lexrubric.concepts.training.model import train
from lexrubric.concepts.training.options import TrainingOptions
from lexrubric.document import Document, Failure, Source
from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.models import StoredModel
from lexrubric.thesaurus import Thesaurus
from lexrubric.thesaurus.packed import pack

_FEW_DOCUMENTS = 1000
_MOST_SOURCES_NAMED = 20


def train_for_user(
    corpus: Iterable[Document | Failure],
    dev: Iterable[Document | Failure] | None,
    thesaurus: Thesaurus,
    base: ConceptScorer | None,
    options: TrainingOptions,
) -> StoredModel:
    if base is not None and not isinstance(base, Engine):
        raise UsageError(
            "Only a model of the default engine can be adapted.", "Train without --from.", code="wrong-model"
        )
    languages = base.stored.manifest["languages"] if base else None
    documents, failures = labelled(corpus, thesaurus, languages, options.lang)
    held_out, dev_failures = ([], []) if dev is None else labelled(dev, thesaurus, languages, options.lang)
    report_failures(failures + dev_failures)

    stored = train(documents, thesaurus, options, dev=held_out, base=base)
    sources = sorted({Path(Source.of(document.source).name).name for document in documents})
    training = stored.manifest["training"] | {
        "sources": sources if len(sources) <= _MOST_SOURCES_NAMED else f"{len(sources)} files",
        "credit": [*options.credit, *(base.stored.manifest["training"].get("credit", ()) if base else ())],
        "adapted_from": base and base.stored.name,
        "failures": len(failures) + len(dev_failures),
    }
    _say_what_to_expect(stored.manifest["scores"], len(documents), base is None and thesaurus.name == "EuroVoc")
    # The model carries its names, so that it works where its thesaurus is not installed.
    arrays = {**stored.arrays, "thesaurus": np.frombuffer(pack(thesaurus), np.uint8)}
    return StoredModel({**stored.manifest, "training": training}, arrays)


def _say_what_to_expect(scores: Mapping[str, Any], count: int, could_adapt: bool) -> None:
    if scores:
        log.info(
            f"Trained on {count} documents. On {scores['documents']} {scores['on']} documents: "
            f"RP@5 {scores['rp@5']:.3f}, micro-F1 {scores['micro_f1']:.3f}."
        )
    if count < _FEW_DOCUMENTS:
        advice = " `--from shipped` adds what the shipped model knows, and usually does better." if could_adapt else ""
        log.warning(
            f"With {count} documents that estimate is rough. Expect concepts that they use often to be found well, "
            f"and the rest only where the text names them.{advice}"
        )
