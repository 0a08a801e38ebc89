"""The frozen values that every part passes around."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from lexrubric.errors import LexrubricError
from lexrubric.value import Value, as_string

_STRING_OR_NONE = frozenset({str, type(None)})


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


@dataclass(frozen=True, slots=True, repr=False)
class Document(Value):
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

    def __post_init__(self) -> None:
        """A document made from a data frame's row may come with a number as its id, and NaN where a cell is empty."""
        if not (type(self.text) is type(self.title) is type(self.id) is str):
            for name in ("text", "title", "id"):
                object.__setattr__(self, name, as_string(getattr(self, name), name) or "")
        if not _STRING_OR_NONE.issuperset(
            map(type, (self.lang, self.date, self.identifier, self.court, self.citation))
        ):
            for name in ("lang", "date", "identifier", "court", "citation"):
                object.__setattr__(self, name, as_string(getattr(self, name), name))

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date and self.date[:4].isdecimal() else None


@dataclass(frozen=True, slots=True, repr=False)
class Evidence(Value):
    """A passage of a document: ``getattr(document, field)[start:end] == text``."""

    field: Literal["title", "text"]
    start: int
    end: int
    text: str
    marks: tuple[tuple[int, int], ...] = ()  # the start and end, in the same field, of each word that counted

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"field": self.field, "start": self.start, "end": self.end, "text": self.text}
        if self.marks:
            record["marks"] = list(map(list, self.marks))
        return record


@dataclass(frozen=True, slots=True, repr=False)
class Suggestion(Value):
    """A concept, microthesaurus or domain, and the probability that an indexer would assign it."""

    id: str
    uri: str
    label: str
    score: float
    evidence: tuple[Evidence, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Spelled out, since a large batch has millions. Its evidence always has `marks`, if only an empty list."""
        evidence = [
            {"field": e.field, "start": e.start, "end": e.end, "text": e.text, "marks": list(map(list, e.marks))}
            for e in self.evidence
        ]
        return {"id": self.id, "uri": self.uri, "label": self.label, "score": self.score, "evidence": evidence}


@dataclass(frozen=True, slots=True, repr=False)
class Catchphrase(Value):
    """An issue of a case. One that is not `quoted` is from a glossary or similar cases, and has no evidence."""

    phrase: str
    score: float  # 0 to 1, higher is better
    evidence: tuple[Evidence, ...] = ()
    quoted: bool = True

    def to_dict(self) -> dict[str, Any]:
        evidence = [passage.to_dict() for passage in self.evidence]
        return {"phrase": self.phrase, "score": self.score, "evidence": evidence, "quoted": self.quoted}


@dataclass(frozen=True, slots=True, repr=False)
class Match(Value):
    """An indexed case that bears on a query, and why."""

    id: str
    score: float  # 0 to 1, higher is better
    shared: tuple[str, ...] = ()  # catchphrases of both
    title: str = ""
    date: str | None = None
    later: bool = False  # dated after the query, so it cannot be its precedent
    query_passage: Evidence | None = None
    passage: Evidence | None = None  # points into the matched case
    cited_by: int = 0  # how many indexed cases cite it
    court: str | None = None
    citation: str | None = None
    lang: str | None = None


@dataclass(frozen=True, slots=True, repr=False)
class LinkedCase(Value):
    """A case that an indexed one cites, or is cited by. The evidence is where the indexed one cites it."""

    id: str | None  # None if it is not in the index
    name: str | None
    citations: tuple[str, ...] = ()
    date: str | None = None
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Links(Value):
    """What an indexed case cites and what cites it, and the passage of it that was asked for."""

    cites: tuple[LinkedCase, ...]
    cited_by: tuple[LinkedCase, ...]
    passage: Evidence | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Area(Value):
    """An area of law, such as contract or immigration."""

    id: str
    label: str
    score: float  # 0 to 1, higher is better
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Legislation(Value):
    """An act, code or treaty that a judgment cites. The evidence is the first places where it does."""

    name: str
    provisions: tuple[str, ...] = ()  # such as "s 12(1)", the most cited first
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class CitedCase(Value):
    """A case that a judgment cites, by name, by citation or both. The evidence is the first places where it does."""

    name: str | None
    citations: tuple[str, ...] = ()  # as printed
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Headnote(Value):
    """What a law reporter puts above a judgment. An issue or outcome that is not plainly stated is None."""

    areas: tuple[Area, ...]
    catchphrases: tuple[Catchphrase, ...]
    legislation: tuple[Legislation, ...]  # the most central first
    cases: tuple[CitedCase, ...]  # the most cited first
    issue: Evidence | None
    outcome: Evidence | None


@dataclass(frozen=True, slots=True, repr=False)
class Retired(Value):
    """A concept that the thesaurus no longer uses."""

    id: str
    uri: str
    label: str
    replaced_by: tuple[Suggestion, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Audit(Value):
    """What looks wrong in the concepts that a document already has."""

    missing: tuple[Suggestion, ...]
    doubtful: tuple[Suggestion, ...]
    retired: tuple[Retired, ...]
    concern: float  # how many corrections to expect


@dataclass(frozen=True, slots=True, repr=False)
class Result(Value):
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
    links: Links | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record that JSON Lines has for this result."""
        document = self.document
        record: dict[str, Any] = {"id": document.id, "lang": document.lang, "title": document.title}
        whole = self.headnote or self.audit or self.links
        lists = {"concepts": self.concepts, "catchphrases": self.catchphrases, "matches": self.matches}
        found = {name: [one.to_dict() for one in values] for name, values in lists.items() if values is not None}
        if self.links or not (found or whole):
            record["text"] = document.text
        for name, value in (
            ("date", document.date),
            ("identifier", document.identifier),
            ("court", document.court),
            ("citation", document.citation),
            ("notes", list(document.notes) or None),
            ("model", self.model),
            ("thesaurus", self.thesaurus),
            ("certainty", self.certainty),
        ):
            if value is not None:
                record[name] = value
        return record | (whole.to_dict() if whole else found)


@dataclass(frozen=True, slots=True, repr=False)
class Failure(Value):
    """An input that could not be handled. It takes the place of its document in a batch."""

    id: str
    source: str
    cause: str  # the whole message, which ends with the remedy
    code: str = "other"  # as in LexrubricError
    remedy: str = ""  # the end of the message, if that names an option of the command line

    @classmethod
    def of(cls, error: LexrubricError, id: str, source: str) -> Self:
        return cls(id, source, str(error), error.code, error.remedy)

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "source": str(self.source), "code": self.code, "cause": self.cause}

    def __repr__(self) -> str:
        return f"Failure(id={self.id[:200]!r}, code={self.code!r}, cause={self.cause!r})"

    def __str__(self) -> str:
        return f"{self.source or self.id}: {self.cause}" if self.source or self.id else self.cause
