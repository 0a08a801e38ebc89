"""Models, a thesaurus and an index that are opened once, for a process that answers many requests."""

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from lexrubric.api.catchphrases import catchphrase_task
from lexrubric.api.concepts import concept_task
from lexrubric.api.loading import ModelSource, model_for
from lexrubric.api.precedents import IndexSource, open_index, similar_task
from lexrubric.api.reading import from_text
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus
from lexrubric.batch.run import Task
from lexrubric.errors import UsageError

TaskName = Literal["concepts", "catchphrases", "similar"]

_LANGUAGE_SAMPLE = 20_000  # characters
_WARM_UP = "Act on leases\n\n" + "The landlord shall give the tenant written notice of any increase in the rent. " * 5


class Indexer:
    def __init__(
        self,
        *,
        model: ModelSource = None,
        thesaurus: ThesaurusSource = None,
        catchphrase_model: ModelSource = None,
        index: "IndexSource | None" = None,
    ) -> None:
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
        return concept_task(model=self.scorer, thesaurus=self.thesaurus, **options)


def language_shares(text: str, candidates: Iterable[str]) -> dict[str | None, float]:
    """How much of a text is in each candidate language, most first. None stands for the rest."""
    import pycld2

    from lexrubric.text.language_codes import language_code

    sample = "".join(character if character.isprintable() else " " for character in text[:_LANGUAGE_SAMPLE])
    found = {code: percent for _, code, percent, _ in pycld2.detect(sample, isPlainText=True, bestEffort=True)[2]}
    known = {code for _, code in pycld2.LANGUAGES}
    percents: dict[str | None, int] = {}
    for candidate in candidates:
        if (code := language_code(candidate)) not in known:
            raise UsageError(f"{candidate!r} is not a language that can be detected. Give a code such as en or fr.")
        percents[candidate] = found.get(code, 0)
    percents[None] = max(0, 100 - sum(percents.values()))
    return {code: percent / 100 for code, percent in sorted(percents.items(), key=lambda pair: -pair[1])}


def _modified(model: ModelSource) -> datetime | None:
    from lexrubric.models.folder import MANIFEST, SHIPPED

    folder = SHIPPED / "concepts" if model is None else model
    if not isinstance(folder, str | os.PathLike):
        return None
    return datetime.fromtimestamp(Path(folder, MANIFEST).stat().st_mtime, UTC)
