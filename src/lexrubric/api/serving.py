"""Models, a thesaurus and an index that are opened once, for a process that answers many requests."""

import os
from collections.abc import Collection, Sequence
from copy import copy
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self

from lexrubric.api.auditing import AuditOptions, audit_task
from lexrubric.api.catchphrases import catchphrase_task
from lexrubric.api.concept_training import train_concepts
from lexrubric.api.concepts import SuggestOptions, suggest_task
from lexrubric.api.headnotes import HeadnoteOptions, headnote_task
from lexrubric.api.loading import ModelSource, is_shipped, model_for
from lexrubric.api.precedents import IndexSource, open_index, similar_task
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus
from lexrubric.batch.run import Task
from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.models.folder import MANIFEST, SHIPPED
from lexrubric.parallel import core_count
from lexrubric.phrases.options import CatchphraseOptions
from lexrubric.precedents.index import Index
from lexrubric.precedents.options import SimilarOptions
from lexrubric.review.indexer import TaskName

__all__ = ["Indexer", "TaskName"]


class Indexer:
    def __init__(
        self,
        *,
        model: ModelSource = None,
        thesaurus: ThesaurusSource = None,
        catchphrase_model: ModelSource = None,
        index: "IndexSource | None" = None,
        include: Collection[str] = (),
        exclude: Collection[str] = (),
    ) -> None:
        """A request's own `exclude` adds to this one, and its `include` takes this one's place."""
        self._include, self._exclude = tuple(include), tuple(exclude)
        self._first_scorer, self.thesaurus = model_and_thesaurus(model, thesaurus)
        self.ranker = model_for("catchphrases", catchphrase_model)
        self.index = None if index is None else open_index(index)
        shipped = SHIPPED / "concepts" if self.thesaurus.name == "EuroVoc" else None  # another vocabulary has none
        self._base = shipped if is_shipped(model) else model
        self.base_name = self.thesaurus.name if is_shipped(model) else self._first_scorer.stored.name
        self.use(None)

    def task(self, name: TaskName, **options: Any) -> Task:
        """The options are those of the function of that name, with tuples for lists."""
        if name != "similar":
            return self._kept_task(name, **options)
        # Not kept, since the index may change.
        return similar_task(SimilarOptions(index=self.open_index(), catchphrase_model=self.ranker, **options))

    def open_index(self) -> Index:
        if self.index is None:
            raise UsageError("No index is open. Start the service with --in INDEX.", code="no-index")
        return self.index

    def adapt(self, documents: Sequence[Document], folder: Path) -> None:
        """Teach the documents to the concept model that it was opened with, and save the result in `folder`."""
        base = self._first_scorer if self._base else None
        train_concepts(documents, folder, base=base, thesaurus=self.thesaurus, jobs=max(1, core_count() - 1))

    def use(self, folder: Path | None) -> None:
        """From now on suggest with the model in `folder`, or with the one that it was opened with."""
        self.scorer = model_for("concepts", folder) if folder else self._first_scorer
        self.modified = _modified(folder or self._base)
        self._kept_task = lru_cache(maxsize=64)(partial(self._new_task, self.scorer))

    def trying(self, folder: Path) -> Self:
        """A copy that suggests with the model in `folder`."""
        other = copy(self)
        other.use(folder)
        return other

    def _new_task(self, scorer: ModelSource, name: TaskName, **options: Any) -> Task:
        if name == "catchphrases":
            return catchphrase_task(CatchphraseOptions(model=self.ranker, **options))
        if name == "headnote":
            return headnote_task(HeadnoteOptions(model=self.ranker, **options))
        options["include"] = options.get("include") or self._include
        options["exclude"] = (*self._exclude, *options.get("exclude", ()))
        if name == "audit":
            return audit_task(AuditOptions(model=scorer, thesaurus=self.thesaurus, **options))
        return suggest_task(SuggestOptions(model=scorer, thesaurus=self.thesaurus, **options))


def _modified(model: ModelSource) -> datetime | None:
    if not isinstance(model, str | os.PathLike):
        return None
    return datetime.fromtimestamp(Path(model, MANIFEST).stat().st_mtime, UTC)
