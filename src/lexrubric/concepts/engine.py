"""The default concept engine, trained and ready to rank.

Each kind of document takes its own *route* through the model's stages. A model that users train afresh has one stage
and one route. The shipped one has a stage for EU acts and one for national law. Adapting adds a stage.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from lexrubric.caching import kept
from lexrubric.concepts import features
from lexrubric.concepts.contributions import Cause
from lexrubric.concepts.evidence import find_evidence
from lexrubric.concepts.kinds import BITS, second_kind
from lexrubric.concepts.manifest import ConceptManifest
from lexrubric.concepts.scoring import Ranking
from lexrubric.concepts.signals import first_release
from lexrubric.concepts.stage import Scored, Stage, stacked_scores
from lexrubric.concepts.storage import check_entry, restore_stage
from lexrubric.concepts.terms import TermLexicon
from lexrubric.concepts.vectors import counts_of
from lexrubric.document import Document, Evidence
from lexrubric.models import StoredModel, under
from lexrubric.text.analyzer import Analyzer

ANY_KIND = "any"


class Engine:
    def __init__(self, stored: StoredModel[ConceptManifest]) -> None:
        manifest, self.stored = stored.manifest, stored
        analyzer = Analyzer.from_settings(manifest.get("analyzer"))
        self.lexicon = TermLexicon(analyzer, manifest["languages"][0], under("lexicon", stored.arrays))
        entries = manifest["stages"]
        if isinstance(entries, int):
            entries = [first_release.stage_entry(number, manifest["threshold"]) for number in range(entries)]
        self.entries = entries
        self.routes = manifest.get("routes", {ANY_KIND: list(range(len(entries)))})
        self.stage = kept()(self._restore)
        for number, entry in enumerate(entries):
            check_entry(entry)
            if len(self.routes) == 1:  # else when it is first needed, since most users bring one kind of document
                self.stage(number)
        if len(stored.arrays[f"stage{len(entries) - 1}.groups"]) != len(manifest["concepts"]):
            raise ValueError("its list of concepts has changed")
        if len(self.routes) > 1 and len(stored.arrays["kinds"]) != (1 << BITS) + 1:
            raise ValueError("it cannot tell the kinds of document apart")

    def __reduce__(self) -> tuple[type, tuple[StoredModel]]:
        """For the workers of a cluster."""
        return Engine, (self.stored,)

    def kinds(self, documents: Sequence[Document]) -> list[str]:
        names = list(self.routes)
        if len(names) == 1:
            return names * len(documents)
        return [names[second] for second in second_kind(documents, self.lexicon, self.stored.arrays["kinds"]).tolist()]

    def rank(self, documents: Sequence[Document], also: np.ndarray | None = None) -> Ranking:
        """`also` has a row a document of concepts to score even if the shortlist lacks them; -1 fills a row."""
        kinds, parts = np.array(self.kinds(documents)), []
        for kind, route in self.routes.items():
            if len(rows := np.flatnonzero(kinds == kind)):
                forced = () if also is None else (also[rows].astype(np.int32),)
                parts.append((rows, self._follow(route, [documents[row] for row in rows.tolist()], *forced)))
        return parts[0][1] if len(parts) == 1 else _interleaved(parts)

    def _follow(self, route: Sequence[int], documents: Sequence[Document], *also: np.ndarray) -> Ranking:
        stages = [self.stage(number) for number in route]
        found = features.extract(documents, self.lexicon)
        languages, foreignness = [d.lang or self.lexicon.own for d in documents], self.lexicon.foreignness(documents)
        scored: Scored | None = None
        causes = []
        for stage in stages:
            counts = counts_of(found, languages, stage.constants, stage.space.everyday)
            vectors, traces = stage.space.vectors(found.offsets, found.keys, counts)
            known = [np.where(concepts < len(stage.tables.groups), concepts, -1) for concepts in also]
            scored = stage.score(vectors, foreignness, scored, *known)
            causes.append(Cause(traces, stage.tables))
        assert scored is not None
        explain = partial(find_evidence, documents, found, causes, scored.concepts)
        return Ranking(*scored, explain, stages[-1].cutoffs(scored.scores), stages[-1].constants.unlisted)

    def _restore(self, number: int) -> Stage:
        return restore_stage(self.entries[number], under(f"stage{number}", self.stored.arrays))


def _interleaved(parts: Sequence[tuple[np.ndarray, Ranking]]) -> Ranking:
    """One ranking from those of some rows each."""
    order = np.argsort(np.concatenate([rows for rows, _ in parts]))
    concepts, scores = stacked_scores([Scored(part.concepts, part.scores) for _, part in parts])

    def explain(chosen: np.ndarray) -> list[tuple[Evidence, ...]]:
        masks = [chosen[rows, : part.concepts.shape[1]] for rows, part in parts]
        found = [e for (_, part), mask in zip(parts, masks, strict=True) if mask.any() for e in part.explain(mask)]
        owners = np.concatenate([rows.repeat(mask.sum(axis=1)) for (rows, _), mask in zip(parts, masks, strict=True)])
        return [found[at] for at in np.argsort(owners, kind="stable").tolist()]

    cutoffs = np.concatenate([np.asarray(part.cutoffs) for _, part in parts])
    unlisted = np.concatenate([np.full(len(rows), part.unlisted) for rows, part in parts])
    return Ranking(concepts[order], scores[order], explain, cutoffs[order], unlisted[order])


def restore(stored: StoredModel[ConceptManifest]) -> Engine:
    return Engine(stored)
