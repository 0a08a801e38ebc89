"""The values that a review keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lexrubric.document import Document, Evidence
from lexrubric.errors import LexrubricError

Kind = Literal["concept", "catchphrase"]
Verdict = Literal["accepted", "rejected"]
Finding = Literal["missing", "doubtful", "replacement"]
Identity = tuple[Kind, str]


class NotFoundError(LexrubricError):
    """The document, batch, upload or model is not there."""


class ConflictError(LexrubricError):
    """Things are no longer as the reviewer saw them."""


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
    finding: Finding | None = None  # why an audit put it before the reviewer

    @property
    def identity(self) -> Identity:
        return identity(self.kind, self.id)


@dataclass(frozen=True, slots=True)
class Choice:
    """A verdict on a suggestion, or on a concept or catchphrase that the reviewer adds. None withdraws one."""

    kind: Kind
    id: str
    verdict: Verdict | None
    near: int = 0  # where in the text a new catchphrase was selected


@dataclass(frozen=True, slots=True)
class Sender:
    """The program or browser tab that sends a change. Its own changes never conflict, and none is saved twice."""

    client: str = ""  # a name that no other has
    number: int = 0  # rises with each of its changes
    fingerprint: str | None = None  # of the document that it means


@dataclass(frozen=True, slots=True)
class Decision:
    item: Item
    verdict: Verdict | None  # None withdraws an earlier decision
    reviewer: str
    at: str  # ISO 8601, in UTC
    revision: int  # of the document, once this was saved
    client: str


class Arrival(NamedTuple):
    """A document on its way into the queue, with what the models made of it."""

    document: Document
    suggestions: Sequence[Item]
    cutoff: float  # the score from which the model would assign a concept
    certainty: float


@dataclass(frozen=True, slots=True)
class Added:
    key: int
    id: str
    new: bool  # False if it was in the queue already
    batch: str  # where it is


@dataclass(frozen=True, slots=True)
class Listing:
    """A document's line in the queue."""

    key: int
    fingerprint: str  # of its id and words as they came
    id: str
    title: str
    identifier: str | None  # its CELEX number, ECLI or neutral citation
    date: str | None
    lang: str
    batch: str
    certainty: float  # 0 to 1: the F1 that the model expects of its own choice
    cutoff: float
    finished: bool
    unreviewed: bool  # finished by accepting the model's choice unseen
    revision: int  # rises with every change
    changed_by: str | None


@dataclass(frozen=True, slots=True)
class Case:
    """All that is known of one document under review, except its text."""

    listing: Listing
    suggestions: tuple[Item, ...]
    history: tuple[Decision, ...]  # oldest first

    @property
    def latest(self) -> dict[Identity, Decision]:
        """The last decision on each item, which may be a withdrawal."""
        return {decision.item.identity: decision for decision in self.history}

    @property
    def decisions(self) -> dict[Identity, Decision]:
        """Those that stand."""
        return {name: decision for name, decision in self.latest.items() if decision.verdict}

    def accepted(self, kind: Kind) -> list[Item]:
        """The model's suggestions best first, then the reviewers' additions."""
        if self.listing.unreviewed:
            items = [i for i in self.suggestions if i.kind == "concept" and (i.score or 0) >= self.listing.cutoff]
        else:
            items = [decision.item for decision in self.decisions.values() if decision.verdict == "accepted"]
        return sorted((item for item in items if item.kind == kind), key=lambda item: -(item.score or 0))


def identity(kind: Kind, id: str) -> Identity:
    """Catchphrases that differ only in case or spacing are one."""
    return kind, id if kind == "concept" else " ".join(id.casefold().split())
