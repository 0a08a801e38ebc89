"""What a review needs of the models. `api.serving.Indexer` provides it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, Self

from lexrubric.batch.run import Task
from lexrubric.concepts.scoring import ConceptScorer
from lexrubric.document import Document
from lexrubric.thesaurus import Thesaurus

TaskName = Literal["concepts", "catchphrases", "headnote", "similar", "audit"]


class Indexer(Protocol):
    scorer: ConceptScorer
    thesaurus: Thesaurus
    base_name: str  # of the concept model that it was opened with

    def task(self, name: TaskName, **options: Any) -> Task: ...

    def adapt(self, documents: Sequence[Document], folder: Path) -> None:
        """Teach the documents to the concept model that it was opened with, and save the result in `folder`."""

    def use(self, folder: Path | None) -> None:
        """From now on suggest with the model in `folder`, or with the one that it was opened with."""

    def trying(self, folder: Path) -> Self:
        """A copy that suggests with the model in `folder`."""
