"""The frozen values that every part passes around."""

from dataclasses import dataclass
from typing import Literal, Self

from lexrubric.errors import LexrubricError


class Source(str):
    """Where a document comes from. It reads as in a message, "laws.zip/acts.csv, row 7", and keeps the parts apart."""

    file: str  # the path as it was given; empty for an upload, a pipe or a download
    name: str  # the file, upload or download, followed by the member if it is an archive: "laws.zip/acts.csv"
    place: str  # within that: "row 7"

    def __new__(cls, name: str = "", place: str = "", file: str = "") -> Self:
        source = super().__new__(cls, f"{name}, {place}" if place else name)
        source.name, source.place, source.file = name, place, file
        return source

    def at(self, place: str) -> "Source":
        return Source(self.name, f"{self.place}, {place}" if self.place else place, self.file)

    @staticmethod
    def of(source: str) -> "Source":
        """A program that makes its own documents may give any text as their source."""
        return source if isinstance(source, Source) else Source(source)


@dataclass(frozen=True, slots=True)
class Document:
    """A law or judgment as read. Every offset in a result counts characters in `text` or `title`."""

    text: str
    title: str = ""
    id: str = ""
    lang: str | None = None  # ISO 639-1; None until it is given or detected
    date: str | None = None  # ISO 8601, possibly a year alone
    identifier: str | None = None  # CELEX number or ECLI
    labels: tuple[str, ...] = ()  # gold concepts, as the corpus gives them: ids, URIs or terms
    catchphrases: tuple[str, ...] = ()  # gold
    cites: tuple[str, ...] = ()  # gold: ids of the prior cases that it cites
    source: str = ""  # a Source, if the document was read
    notes: tuple[str, ...] = ()  # what the user should know, such as pages that were scans
    court: str | None = None  # of a judgment, as its first page names it
    citation: str | None = None  # of a judgment: its neutral citation or ECLI

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date and self.date[:4].isdecimal() else None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A passage of a document: ``getattr(document, field)[start:end] == text``."""

    field: Literal["title", "text"]
    start: int
    end: int
    text: str
    marks: tuple[tuple[int, int], ...] = ()  # the start and end, in the same field, of each word that counted


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A concept, microthesaurus or domain, and the probability that an indexer would assign it."""

    id: str
    uri: str
    label: str
    score: float
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Catchphrase:
    """An issue of a case. One that is not `quoted` comes from similar cases and has no evidence."""

    phrase: str
    score: float  # 0 to 1, higher is better
    evidence: tuple[Evidence, ...] = ()
    quoted: bool = True


@dataclass(frozen=True, slots=True)
class Match:
    """An indexed case that bears on a query, and why."""

    id: str
    score: float  # 0 to 1, higher is better
    shared: tuple[str, ...] = ()  # catchphrases of both
    title: str = ""
    date: str | None = None
    later: bool = False  # dated after the query, so it cannot be its precedent
    query_passage: Evidence | None = None
    passage: Evidence | None = None  # points into the matched case


@dataclass(frozen=True, slots=True)
class Area:
    """An area of law, such as contract or immigration."""

    id: str
    label: str
    score: float  # 0 to 1, higher is better
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Legislation:
    """An act, code or treaty that a judgment cites. The evidence is the first places where it does."""

    name: str
    provisions: tuple[str, ...] = ()  # such as "s 12(1)", the most cited first
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class CitedCase:
    """A case that a judgment cites, by name, by citation or both. The evidence is the first places where it does."""

    name: str | None
    citations: tuple[str, ...] = ()  # as printed
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Headnote:
    """What a law reporter puts above a judgment. An issue or outcome that is not plainly stated is None."""

    areas: tuple[Area, ...]
    catchphrases: tuple[Catchphrase, ...]
    legislation: tuple[Legislation, ...]  # the most central first
    cases: tuple[CitedCase, ...]  # the most cited first
    issue: Evidence | None
    outcome: Evidence | None


@dataclass(frozen=True, slots=True)
class Retired:
    """A concept that the thesaurus no longer uses."""

    id: str
    uri: str
    label: str
    replaced_by: tuple[Suggestion, ...] = ()


@dataclass(frozen=True, slots=True)
class Audit:
    """What looks wrong in the concepts that a document already has."""

    missing: tuple[Suggestion, ...]
    doubtful: tuple[Suggestion, ...]
    retired: tuple[Retired, ...]
    concern: float  # how many corrections to expect


@dataclass(frozen=True, slots=True)
class Result:
    """What a command found for one document. Each command fills its own field; `read` fills none."""

    document: Document
    model: str | None = None
    thesaurus: str | None = None
    concepts: tuple[Suggestion, ...] | None = None
    catchphrases: tuple[Catchphrase, ...] | None = None
    matches: tuple[Match, ...] | None = None
    reviewed: bool = False  # a person has accepted each of them
    certainty: float | None = None  # the F1 that the model expects of these concepts
    audit: Audit | None = None
    headnote: Headnote | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    """An input that could not be handled. It takes the place of its document in a batch."""

    id: str
    source: str
    cause: str  # the whole message, which ends with the remedy
    code: str = "other"  # as in LexrubricError
    remedy: str = ""  # the end of the message, if that names an option of the command line

    @classmethod
    def of(cls, error: LexrubricError, id: str, source: str) -> Self:
        return cls(id, source, str(error), error.code, error.remedy)

    def __str__(self) -> str:
        return f"{self.source or self.id}: {self.cause}" if self.source or self.id else self.cause
