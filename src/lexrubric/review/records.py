"""The values that a review keeps."""

from dataclasses import dataclass
from typing import Literal

from lexrubric.document import Evidence
from lexrubric.errors import LexrubricError

Kind = Literal["concept", "catchphrase"]
Verdict = Literal["accepted", "rejected"]


class NotFoundError(LexrubricError):
    """The document is not in the queue."""


class ConflictError(LexrubricError):
    """The document has changed since the reviewer saw it."""


class StorageError(LexrubricError):
    """The database cannot be opened, read or written."""


@dataclass(frozen=True, slots=True)
class Item:
    """A concept or catchphrase as it was put before the reviewer. It is stored whole, so no later model alters it."""

    kind: Kind
    id: str  # a catchphrase is its own id
    label: str
    uri: str
    score: float | None  # None if a reviewer added it
    evidence: tuple[Evidence, ...]
    model: str  # that made the document's suggestions of this kind
    thesaurus: str

    @property
    def identity(self) -> tuple[Kind, str]:
        return identity(self.kind, self.id)


@dataclass(frozen=True, slots=True)
class Decision:
    item: Item
    verdict: Verdict | None  # None withdraws an earlier decision
    reviewer: str
    at: str  # ISO 8601, in UTC


@dataclass(frozen=True, slots=True)
class Listing:
    """A document's line in the queue."""

    key: int
    id: str
    title: str
    lang: str
    batch: str
    certainty: float  # 0 to 1: the F1 that the model expects of its own choice
    cutoff: float
    finished: bool
    revision: int  # rises with every change
    changed_by: str | None


@dataclass(frozen=True, slots=True)
class Progress:
    batch: str
    total: int
    finished: int


@dataclass(frozen=True, slots=True)
class Case:
    """All that is known of one document under review, except its text."""

    listing: Listing
    suggestions: tuple[Item, ...]
    history: tuple[Decision, ...]  # oldest first

    @property
    def decisions(self) -> dict[tuple[Kind, str], Decision]:
        """Those that stand."""
        latest = {decision.item.identity: decision for decision in self.history}
        return {name: decision for name, decision in latest.items() if decision.verdict}

    def accepted(self, kind: Kind) -> list[Item]:
        """The model's suggestions best first, then the reviewers' additions."""
        items = [d.item for d in self.decisions.values() if d.verdict == "accepted" and d.item.kind == kind]
        return sorted(items, key=lambda item: -(item.score or 0))


def identity(kind: Kind, id: str) -> tuple[Kind, str]:
    """Catchphrases that differ only in case or spacing are one."""
    return kind, id if kind == "concept" else " ".join(id.casefold().split())
