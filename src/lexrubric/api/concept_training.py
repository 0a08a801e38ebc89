"""Training a concept model, and scoring one."""

import os
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lexrubric.api.loading import Model, ModelSource, load_model, model_for
from lexrubric.api.notices import report_failures
from lexrubric.api.reading import Inputs, read_all
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus, training_thesaurus
from lexrubric.batch.run import attempt
from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError
from lexrubric.evaluation.report import Report
from lexrubric.messages import log, track

if TYPE_CHECKING:
    from lexrubric.thesaurus import Thesaurus

_FEW_DOCUMENTS = 1000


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
    import numpy as np

    from lexrubric import models
    from lexrubric.concepts.engine import Engine
    from lexrubric.concepts.training import train
    from lexrubric.thesaurus.packed import pack

    models.check_destination(Path(output))
    earlier = None if base is None else model_for("concepts", base)
    if earlier is not None and not isinstance(earlier, Engine):
        raise UsageError("Only a model of the default engine can be adapted. Train without --from.")
    vocabulary = training_thesaurus(thesaurus, earlier)
    languages = earlier.stored.manifest["languages"] if earlier else None
    documents, failures = labelled(read_all(inputs, jobs=jobs), vocabulary, languages, lang)
    held_out, dev_failures = labelled(read_all(dev, jobs=jobs), vocabulary, languages, lang) if dev else ([], [])
    report_failures(failures + dev_failures)

    stored = train(documents, vocabulary, dev=held_out, base=earlier, rounds=rounds, seed=seed, jobs=jobs)
    sources = sorted({Path(document.source.partition(", ")[0]).name for document in documents})
    training = stored.manifest["training"] | {
        "sources": sources if len(sources) <= 20 else f"{len(sources)} files",
        "credit": [*credit, *(earlier.stored.manifest["training"].get("credit", ()) if earlier else ())],
        "adapted_from": earlier and earlier.stored.name,
        "failures": len(failures) + len(dev_failures),
    }
    # The model carries its names, so that it works where its thesaurus is not installed.
    arrays = {**stored.arrays, "thesaurus": np.frombuffer(pack(vocabulary), np.uint8)}
    models.save(models.StoredModel({**stored.manifest, "training": training}, arrays), Path(output))
    _say_what_to_expect(
        stored.manifest["scores"], len(documents), adaptable=earlier is None and vocabulary.name == "EuroVoc"
    )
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

    scorer, vocabulary = model_and_thesaurus(model, thesaurus)
    documents, failures = labelled(read_all(inputs, jobs=jobs), vocabulary, scorer.stored.manifest["languages"], lang)
    return replace(assess(scorer, vocabulary, documents, jobs), failures=tuple(failures))


def labelled(
    items: Iterable[Document | Failure], thesaurus: "Thesaurus", languages: Sequence[str] | None, lang: str | None
) -> tuple[list[Document], list[Failure]]:
    """The documents that have labels, with current ids as labels and with their language; and what failed."""
    from lexrubric.text.language import checked_language, with_detected_language, with_language

    lang = checked_language(lang, languages)
    current: dict[str, str] = {}

    def prepare(document: Document) -> Document:
        for label in document.labels:
            if label not in current:
                if (found := thesaurus.identify(label)) is None:
                    raise InputError(
                        f"{label!r} is not a concept of {thesaurus}. "
                        "Correct it, or give --thesaurus with the release that the corpus was indexed with."
                    )
                current[label] = thesaurus.current(found)
        if (labels := tuple(dict.fromkeys(map(current.__getitem__, document.labels)))) != document.labels:
            document = replace(document, labels=labels)
        if languages:
            return with_language(document, languages, lang)
        return replace(document, lang=lang) if lang else with_detected_language(document)

    outcomes, unlabelled = [], 0
    for item in track(items, "Reading"):
        if isinstance(item, Failure) or item.labels:
            outcomes.append(item if isinstance(item, Failure) else attempt(prepare, item))
        else:
            unlabelled += 1
    documents = [item for item in outcomes if isinstance(item, Document)]
    failures = [item for item in outcomes if isinstance(item, Failure)]
    if len(failures) > len(documents):
        raise UsageError(f"{len(failures)} of {len(outcomes)} documents cannot be used. The first: {failures[0]}")
    if not documents:
        raise UsageError('No document has labels. Give a corpus with a "labels" list or column.')
    if unlabelled:
        log.warning(f"{unlabelled} documents have no labels, and are left out.")
    # A title too short to tell its language is most likely in that of the rest.
    usual = statistics.mode([document.lang for document in documents if document.lang] or [thesaurus.main_language])
    return [document if document.lang else replace(document, lang=usual) for document in documents], failures


def _say_what_to_expect(scores: dict[str, float], count: int, *, adaptable: bool) -> None:
    if scores:
        log.info(
            f"Trained on {count} documents. On {scores['documents']} {scores['on']} documents: "
            f"RP@5 {scores['rp@5']:.3f}, micro-F1 {scores['micro_f1']:.3f}."
        )
    if count < _FEW_DOCUMENTS:
        advice = " `--from shipped` adds what the shipped model knows, and usually does better." if adaptable else ""
        log.warning(
            f"With {count} documents that estimate is rough. Expect concepts that they use often to be found well, "
            f"and the rest only where the text names them.{advice}"
        )
