"""Training the default engine: from labelled documents and a thesaurus to a stored model."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from lexrubric.concepts import features
from lexrubric.concepts.engine import Engine, cutoffs
from lexrubric.concepts.stage import Scored, Stage
from lexrubric.concepts.storage import stage_arrays
from lexrubric.concepts.training.corpus import vectorise
from lexrubric.concepts.training.fitting import Fitter
from lexrubric.concepts.training.holdout import default_rounds, held_out
from lexrubric.concepts.training.knowledge import kinship, learn, outline
from lexrubric.concepts.training.lexicon import train_lexicon
from lexrubric.concepts.training.options import TrainingOptions
from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.evaluation.concepts import best_threshold, headline_measures
from lexrubric.evaluation.splits import families, fingerprints
from lexrubric.models import StoredModel, prefixed
from lexrubric.parallel import slices, thread_map
from lexrubric.sparse.rows import Rows, stacked
from lexrubric.text.language import OFFICIAL_LANGUAGES
from lexrubric.thesaurus import Concept, Thesaurus

FEWEST_DOCUMENTS = 20
_UNTRAINED_THRESHOLD = 0.2


def train(
    documents: Sequence[Document],
    thesaurus: Thesaurus,
    options: TrainingOptions = TrainingOptions(),  # noqa: B008 (it is frozen)
    *,
    dev: Sequence[Document] = (),
    base: Engine | None = None,
) -> StoredModel:
    """Every document has its `lang`, and current concept ids as `labels`. With none, the thesaurus alone is the model.

    `dev` only chooses the threshold and gives the scores. `base` is a model to adapt.
    """
    rounds, seed, jobs = options.rounds, options.seed, options.jobs
    prints = fingerprints(documents)
    kinfolk = families(documents, prints)
    if 0 < (distinct := len(np.unique(kinfolk))) < FEWEST_DOCUMENTS:
        raise UsageError(f"Training needs at least {FEWEST_DOCUMENTS} different documents, and got {distinct}.")
    inherited = base.stored.manifest["concepts"] if base else []
    ids = list(dict.fromkeys([*inherited, *_suggestible(thesaurus, documents)]))
    concepts = [thesaurus.concepts.get(id) or Concept(id, "", {}) for id in ids]
    languages = base.stored.manifest["languages"] if base else _languages(documents, thesaurus)
    if foreign := {document.lang for document in dev} - set(languages):
        raise UsageError(
            f"The dev documents are in {', '.join(map(str, foreign))}, which the model will not take. Leave those out."
        )

    # One BLAS thread each: our own threads do the rest, and sums come out the same whatever `jobs` is.
    with threadpool_limits(1):
        lexicon = base.lexicon if base else train_lexicon(concepts, languages, documents, jobs)
        known = outline(concepts, lexicon, _kin(concepts, base))
        space, corpus = vectorise(documents, ids, lexicon, known, jobs)
        if documents:
            earlier = _scored(base, documents, jobs) if base else None
            fitter = Fitter(corpus, space, known, lexicon.foreignness(documents), earlier, seed, jobs)
            masks = held_out(documents, kinfolk, corpus.recency, rounds or default_rounds(len(documents)), seed)
            masks = _new_to(base, masks, prints, kinfolk) if base else masks
            stage, checked, scored = fitter.fit(masks, kinfolk, multilingual=len(languages) > 1)
        else:
            stage = Stage(space, learn(corpus, np.zeros(0, np.bool_), space, known, jobs), None, 0.0)

    stage_count = len(base.stages) if base else 0
    arrays = {name: array for name, array in (base.stored.arrays if base else {}).items() if name.startswith("stage")}
    arrays |= prefixed("lexicon", lexicon.arrays) | prefixed(f"stage{stage_count}", stage_arrays(stage))
    arrays["fingerprints"] = np.union1d(prints, base.stored.arrays["fingerprints"] if base else prints)
    arrays["frequencies"] = np.bincount(corpus.labels.columns, minlength=len(ids)).astype(np.int32)
    if base:
        arrays["frequencies"][: len(inherited)] += base.stored.arrays["frequencies"]
    manifest: dict[str, Any] = {
        "task": "concepts",
        "engine": "linear",
        "features": features.VERSION,
        "stages": stage_count + 1,
        "languages": languages,
        "thesaurus": {"name": thesaurus.name, "version": thesaurus.version},
        "training": {"documents": dict(Counter(d.lang for d in documents).most_common())},
        "settings": {"seed": seed, "rounds": rounds or default_rounds(len(documents))},
        "threshold": _UNTRAINED_THRESHOLD,
        "scores": {},
        "replacements": dict(thesaurus.replacements),
        "concepts": ids,
    }
    if dev:
        manifest |= _calibration(_scored(Engine(StoredModel(manifest, arrays)), dev, jobs), dev, ids, "dev")
    elif documents:
        manifest |= _calibration(scored, [documents[number] for number in checked], ids, "held-out")
    return StoredModel(manifest, arrays)


def _suggestible(thesaurus: Thesaurus, documents: Sequence[Document]) -> list[str]:
    """A retired concept with no replacement is kept only if the training documents still use it."""
    used = {label for document in documents for label in document.labels}
    return [id for id, c in thesaurus.concepts.items() if id in used or not (c.deprecated or c.replaced_by)]


def _languages(documents: Sequence[Document], thesaurus: Thesaurus) -> list[str]:
    """The model's own language first; then those of its documents, and those that the thesaurus can translate."""
    trained = [lang for lang, _ in Counter(d.lang for d in documents).most_common() if lang] or [
        thesaurus.main_language
    ]
    named = thesaurus.named_in
    covered = [lang for lang in OFFICIAL_LANGUAGES if named[lang] >= len(thesaurus.concepts) / 2]
    return list(dict.fromkeys([*trained, *(covered if named[trained[0]] >= len(thesaurus.concepts) / 2 else [])]))


def _kin(concepts: Sequence[Concept], base: Engine | None) -> Rows:
    """From the hierarchy, or else from the model being adapted."""
    kin = kinship(concepts)
    if base is None or len(kin.columns):
        return kin
    inherited = base.stages[-1].knowledge.kin.rows()
    return stacked([inherited, kin.part(slice(inherited.height, kin.height))])._replace(width=kin.width)


def _new_to(base: Engine, masks: list[np.ndarray], prints: np.ndarray, kinfolk: np.ndarray) -> list[np.ndarray]:
    """Hold out only what the model being adapted has not seen, or the re-ranker would learn to trust it blindly."""
    seen = np.isin(kinfolk, kinfolk[np.isin(prints, base.stored.arrays["fingerprints"])])
    if len(np.unique(kinfolk[~seen & np.any(masks, axis=0)])) < FEWEST_DOCUMENTS // 2:
        raise UsageError(
            f"The model to adapt was already trained on {seen.sum()} of these {len(seen)} documents. "
            "Add new ones, or adapt a model that has not seen them."
        )
    return [mask & ~seen for mask in masks]


def _scored(engine: Engine, documents: Sequence[Document], jobs: int | None) -> Scored:
    rankings = thread_map(lambda some: engine.rank(documents[some])[:2], slices(len(documents), 64), jobs)
    return Scored(*map(np.vstack, zip(*rankings, strict=True)))


def _calibration(scored: Scored, documents: Sequence[Document], ids: Sequence[str], kind: str) -> dict[str, Any]:
    gold = [set(document.labels) for document in documents]
    ranked = [[ids[concept] for concept in row if concept >= 0] for row in scored.concepts[:, :30].tolist()]
    threshold = best_threshold(ranked, scored.scores[:, :30], gold)
    sizes = (scored.scores >= cutoffs(scored.scores, threshold)[:, None]).sum(axis=1)
    measures = headline_measures(ranked, [row[:size] for row, size in zip(ranked, sizes, strict=True)], gold)
    return {
        "threshold": threshold,
        "scores": {
            "on": kind,
            "documents": len(documents),
            **{name: round(value, 4) for name, value in measures.items()},
        },
    }
