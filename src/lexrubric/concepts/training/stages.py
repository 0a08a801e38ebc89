"""Training one stage on labelled documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.everyday import Everyday
from lexrubric.concepts.stage import Scored, Stage, with_earlier
from lexrubric.concepts.terms import TermLexicon
from lexrubric.concepts.training.corpus import vectorise
from lexrubric.concepts.training.embeddings import EmbeddingTrainer
from lexrubric.concepts.training.fitting import Fitter
from lexrubric.concepts.training.recipes import Recipe
from lexrubric.concepts.training.tables import learn, outline
from lexrubric.document import Document
from lexrubric.evaluation.concepts import best_threshold, headline_measures
from lexrubric.sparse.rows import Rows
from lexrubric.thesaurus import Concept

_UNTRAINED_THRESHOLD = 0.2
_RANKED = 30  # candidates of a document that could ever be assigned


class Trained(NamedTuple):
    stage: Stage
    scores: dict[str, float | str]  # on documents that it had not seen
    frequencies: np.ndarray  # each concept's number of training documents


@dataclass(frozen=True, kw_only=True)
class StageTrainer:
    concepts: Sequence[Concept]
    kin: Rows
    lexicon: TermLexicon
    multilingual: bool
    recipe: Recipe = Recipe()  # noqa: RUF009 (it is frozen)
    everyday: Everyday | None = None
    embedder: EmbeddingTrainer | None = None
    traits: Mapping[str, np.ndarray] = field(default_factory=dict)  # beside those that any thesaurus gives
    seed: int = 0
    jobs: int | None = None

    def train(
        self,
        documents: Sequence[Document],
        rounds: Sequence[np.ndarray],
        families: np.ndarray,
        *,
        importance: np.ndarray | None = None,
        earlier: Scored | None = None,
    ) -> Trained:
        """`rounds` mark the documents to hold out. `earlier` is what the model being adapted makes of each."""
        ids, known = [concept.id for concept in self.concepts], outline(self.concepts, self.lexicon, self.kin)
        known.traits.update(self.traits)
        embedded = self.embedder.teaching.keys if self.embedder else np.zeros(0, np.uint32)
        space, corpus = vectorise(documents, ids, self.lexicon, known, self.recipe, self.everyday, embedded, self.jobs)
        corpus = corpus if importance is None else corpus._replace(importance=importance)
        if earlier and space.constants.earlier_weight:
            rows = corpus.vectors.weights, corpus.essences
            weights, essences = (with_earlier(own, earlier, len(ids), space.constants) for own in rows)
            corpus = corpus._replace(vectors=corpus.vectors._replace(weights=weights), essences=essences)
        frequencies = np.bincount(corpus.labels.columns, minlength=len(ids)).astype(np.int32)
        if not documents:
            tables = learn(corpus, np.zeros(0, np.bool_), space, known, self.recipe, self.jobs)
            return Trained(Stage(space, tables, (), None, 0.0, _UNTRAINED_THRESHOLD), {}, frequencies)
        foreignness = self.lexicon.foreignness(documents)
        fitter = Fitter(corpus, space, known, self.recipe, foreignness, earlier, self.embedder, self.seed, self.jobs)
        stage, checked, scored = fitter.fit(rounds, families, multilingual=self.multilingual)
        return Trained(*calibrated(stage, scored, [documents[at] for at in checked], ids, "held-out"), frequencies)


def calibrated(
    stage: Stage, scored: Scored, documents: Sequence[Document], ids: Sequence[str], name: str
) -> tuple[Stage, dict[str, float | str]]:
    """The stage with the threshold that suits these documents, and its scores on them."""
    gold = [set(document.labels) for document in documents]
    ranked = [[ids[concept] for concept in row if concept >= 0] for row in scored.concepts[:, :_RANKED].tolist()]
    stage = replace(stage, threshold=best_threshold(ranked, scored.scores[:, :_RANKED], gold))
    sizes = (scored.scores >= stage.cutoffs(scored.scores)[:, None]).sum(axis=1)
    measures = headline_measures(ranked, [row[:size] for row, size in zip(ranked, sizes, strict=True)], gold)
    return stage, {"on": name, "documents": len(documents), **{key: round(x, 4) for key, x in measures.items()}}
