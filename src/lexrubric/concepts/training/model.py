"""Training the default engine: from labelled documents and a thesaurus to a stored model."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from lexrubric.concepts.engine import ANY_KIND, Engine
from lexrubric.concepts.manifest import ConceptManifest
from lexrubric.concepts.stage import Scored, stacked_scores
from lexrubric.concepts.storage import stage_arrays, stage_entry
from lexrubric.concepts.terms import TermLexicon
from lexrubric.concepts.training.holdout import FEWEST_DOCUMENTS, default_rounds, held_out, new_to
from lexrubric.concepts.training.options import TrainingOptions
from lexrubric.concepts.training.recipes import Recipe, adapting
from lexrubric.concepts.training.stages import StageTrainer, Trained, calibrated
from lexrubric.concepts.training.tables import kinship
from lexrubric.concepts.training.terms import extended_lexicon, train_lexicon
from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import families, fingerprints
from lexrubric.models import StoredModel, prefixed
from lexrubric.parallel import slices, thread_map
from lexrubric.sparse.rows import Rows, stacked
from lexrubric.text.analyzer import VERSION_1
from lexrubric.text.languages import OFFICIAL_LANGUAGES
from lexrubric.thesaurus import Concept, Thesaurus

_LEAST_SHARE_OF_A_KIND = 0.2  # of the documents, for an adapting stage to be used for that kind


def train(
    documents: Sequence[Document],
    thesaurus: Thesaurus,
    options: TrainingOptions = TrainingOptions(),  # noqa: B008 (it is frozen)
    *,
    dev: Sequence[Document] = (),
    base: Engine | None = None,
) -> StoredModel[ConceptManifest]:
    """Every document has its `lang`, and current concept ids as `labels`. With none, the thesaurus alone is the model.

    `dev` only chooses the threshold and gives the scores. `base` is a model to adapt.
    """
    prints, jobs = fingerprints(documents), options.jobs
    family = families(documents, prints)
    if 0 < (distinct := len(np.unique(family))) < FEWEST_DOCUMENTS:
        cause = f"Training needs at least {FEWEST_DOCUMENTS} different documents, and got {distinct}."
        raise UsageError(cause, code="too-few-documents")
    concepts = suggestible(thesaurus, documents, base.stored.manifest["concepts"] if base else ())
    languages = base.stored.manifest["languages"] if base else _languages(documents, thesaurus)
    if foreign := {str(document.lang) for document in dev} - set(languages):
        cause = f"The dev documents are in {', '.join(foreign)}, which the model will not take. Leave those out."
        raise UsageError(cause, code="unsupported-language")
    rounds = options.rounds or default_rounds(len(documents))
    masks = held_out(documents, family, rounds, options.seed) if documents else []
    masks = new_to(base.stored.arrays["fingerprints"], masks, prints, family) if base else masks

    # One BLAS thread each: our own threads do the rest, and sums come out the same whatever `jobs` is.
    with threadpool_limits(1):
        if base:
            base = _having_read(base, concepts, documents, jobs)
        lexicon = base.lexicon if base else train_lexicon(concepts, languages, documents, jobs)
        kinds = Counter(base.kinds(documents) if base else ())
        reader = base.stage(base.routes[kinds.most_common(1)[0][0]][0]).space if base else None
        trainer = StageTrainer(
            concepts=concepts,
            kin=_kin(concepts, base),
            lexicon=lexicon,
            multilingual=len(languages) > 1,
            recipe=adapting(reader.constants) if reader else Recipe(),
            everyday=reader.everyday if reader else None,
            seed=options.seed,
            jobs=jobs,
        )
        trained = trainer.train(documents, masks, family, earlier=_scored(base, documents, jobs) if base else None)

    def assemble(last: Trained) -> StoredModel[ConceptManifest]:
        routes = _routes(base, kinds) if base else {ANY_KIND: [0]}
        stored = assembled([last], routes, concepts, thesaurus, lexicon, languages, documents, base, prints)
        stored.manifest["settings"] = {"seed": options.seed, "rounds": rounds}
        return stored

    if dev:
        scored, ids = _scored(Engine(assemble(trained)), dev, jobs), [concept.id for concept in concepts]
        trained = Trained(*calibrated(trained.stage, scored, dev, ids, "dev"), trained.frequencies)
    return assemble(trained)


def assembled(
    stages: Sequence[Trained],
    routes: Mapping[str, list[int]],
    concepts: Sequence[Concept],
    thesaurus: Thesaurus,
    lexicon: TermLexicon,
    languages: Sequence[str],
    documents: Sequence[Document],
    base: Engine | None = None,
    prints: np.ndarray | None = None,
) -> StoredModel[ConceptManifest]:
    """The model as data. It holds the stages of `base`, and then these. `prints` are the documents' fingerprints."""
    prints = fingerprints(documents) if prints is None else prints
    entries, inherited = (list(base.entries), base.stored.arrays) if base else ([], {})
    arrays = {name: array for name, array in inherited.items() if name.startswith(("stage", "kinds"))}
    arrays |= prefixed("lexicon", lexicon.arrays)
    for stage, _, _ in stages:
        arrays |= prefixed(f"stage{len(entries)}", stage_arrays(stage))
        entries.append(stage_entry(stage))
    arrays["fingerprints"] = np.union1d(prints, inherited.get("fingerprints", np.zeros(0, np.uint64)))
    arrays["frequencies"] = np.add.reduce([trained.frequencies for trained in stages], dtype=np.int32)
    if base:
        arrays["frequencies"][: len(inherited["frequencies"])] += inherited["frequencies"]
    manifest: ConceptManifest = {
        "task": "concepts",
        "engine": "linear",
        "languages": list(languages),
        "thesaurus": {"name": thesaurus.name, "version": thesaurus.version},
        "training": {"documents": dict(Counter(document.lang for document in documents).most_common())},
        "threshold": stages[-1].stage.threshold,
        "scores": stages[-1].scores,
        "routes": dict(routes),
        "stages": entries,
        "analyzer": lexicon.analyzer.to_settings(),
        "replacements": dict(thesaurus.replacements),
        "concepts": [concept.id for concept in concepts],
    }
    return StoredModel(manifest, arrays)


def suggestible(thesaurus: Thesaurus, documents: Sequence[Document], inherited: Sequence[str] = ()) -> list[Concept]:
    """A retired concept with no replacement is kept only if the training documents still use it."""
    used = {label for document in documents for label in document.labels}
    ids = [id for id, c in thesaurus.concepts.items() if id in used or not (c.deprecated or c.replaced_by)]
    return [thesaurus.concepts.get(id) or Concept(id, "", {}) for id in dict.fromkeys([*inherited, *ids])]


def _languages(documents: Sequence[Document], thesaurus: Thesaurus) -> list[str]:
    """The model's own language first; then those of its documents, and those that the thesaurus can translate."""
    by_use = Counter(document.lang for document in documents).most_common()
    trained = [lang for lang, _ in by_use if lang] or [thesaurus.main_language]
    named, half = thesaurus.named_in, len(thesaurus.concepts) / 2
    covered = [lang for lang in OFFICIAL_LANGUAGES if named[lang] >= half]
    return list(dict.fromkeys([*trained, *(covered if named[trained[0]] >= half else [])]))


def _having_read(base: Engine, concepts: Sequence[Concept], documents: Sequence[Document], jobs: int | None) -> Engine:
    """The model to adapt, with the words that its dictionaries lacked and these documents translate."""
    if base.lexicon.analyzer == VERSION_1:  # whose dictionaries have no stems
        return base
    arrays = {**base.stored.arrays, **prefixed("lexicon", extended_lexicon(base.lexicon, concepts, documents, jobs))}
    return Engine(StoredModel(base.stored.manifest, arrays))


def _routes(base: Engine, seen: Counter[str]) -> dict[str, list[int]]:
    """Only the kinds of document that the new stage has seen go through it. For the others, nothing is forgotten."""
    least = _LEAST_SHARE_OF_A_KIND * seen.total()
    return {kind: route + [len(base.entries)] * (seen[kind] >= least) for kind, route in base.routes.items()}


def _kin(concepts: Sequence[Concept], base: Engine | None) -> Rows:
    """From the hierarchy, or else from the model being adapted."""
    kin = kinship(concepts)
    if base is None or len(kin.columns):
        return kin
    inherited = base.stage(len(base.entries) - 1).tables.kin.rows()
    return stacked([inherited, kin.part(slice(inherited.height, kin.height))])._replace(width=kin.width)


def _scored(engine: Engine, documents: Sequence[Document], jobs: int | None) -> Scored:
    chunks = slices(len(documents), 64)
    return stacked_scores(list(thread_map(lambda some: Scored(*engine.rank(documents[some])[:2]), chunks, jobs)))
