"""Models, a thesaurus and an index that are opened once, for a process that answers many requests."""

import os
from collections.abc import Collection
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from lexrubric.api.catchphrases import catchphrase_task
from lexrubric.api.concepts import concept_task
from lexrubric.api.loading import ModelSource, is_shipped, model_for
from lexrubric.api.precedents import IndexSource, open_index, similar_task
from lexrubric.api.reading import from_text
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus
from lexrubric.batch.run import Task
from lexrubric.errors import UsageError

TaskName = Literal["concepts", "catchphrases", "similar"]

_WARM_UP = "Act on leases\n\n" + "The landlord shall give the tenant written notice of any increase in the rent. " * 5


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
        self.scorer, self.thesaurus = model_and_thesaurus(model, thesaurus)
        self.ranker = model_for("catchphrases", catchphrase_model)
        self.index = None if index is None else open_index(index)
        self.languages: list[str] = self.scorer.stored.manifest["languages"]
        self.modified = _modified(model) if model or self.thesaurus.name == "EuroVoc" else None
        self._kept_task = lru_cache(maxsize=64)(self._new_task)

    @property
    def names_only(self) -> bool:
        """EuroVoc is there as it ships: without synonyms, the hierarchy and most languages."""
        return self.thesaurus.name == "EuroVoc" and not self.thesaurus.narrower

    def task(self, name: TaskName, **options: Any) -> Task:
        """The options are those of `concept_task`, `catchphrase_task` or `similar_task`, with tuples for lists."""
        if name != "similar":
            return self._kept_task(name, **options)
        if self.index is None:
            raise UsageError("No index is open. Start the service with --in INDEX to find similar cases.")
        return similar_task(self.index, catchphrase_model=self.ranker, **options)  # not kept: the index may change

    def warm_up(self) -> None:
        """Compile the kernels and build the tables, so that the first request is as quick as the rest."""
        documents = [from_text(_WARM_UP)]
        self.task("concepts", limit=1, threshold=0, lang=self.languages[0])(documents)
        self.task("catchphrases", lang=self.ranker.stored.manifest["languages"][0])(documents)
        if self.index is not None:
            self.task("similar")(documents)
        self.thesaurus.search("law", lang=self.thesaurus.main_language)

    def _new_task(self, name: TaskName, **options: Any) -> Task:
        if name == "catchphrases":
            return catchphrase_task(model=self.ranker, **options)
        options["include"] = options.get("include") or self._include
        options["exclude"] = (*self._exclude, *options.get("exclude", ()))
        return concept_task(model=self.scorer, thesaurus=self.thesaurus, **options)


def _modified(model: ModelSource) -> datetime | None:
    from lexrubric.models.folder import MANIFEST, SHIPPED

    folder = SHIPPED / "concepts" if is_shipped(model) else model
    if not isinstance(folder, str | os.PathLike):
        return None
    return datetime.fromtimestamp(Path(folder, MANIFEST).stat().st_mtime, UTC)
