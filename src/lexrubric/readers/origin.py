"""What travels with an input's bytes: where they come from, and what the user said about them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import IO, NamedTuple

from lexrubric.document import Failure, Source
from lexrubric.errors import InputError, LexrubricError
from lexrubric.readers import limits


@dataclass(frozen=True)
class Columns:
    """Which columns of a table, or keys of a JSON record, hold what. Those not named are told by their headers."""

    text: Sequence[str] = ()  # several are joined
    title: str | None = None
    id: str | None = None
    labels: str | None = None
    catchphrases: str | None = None
    sheet: str | None = None
    labelled: bool = False  # the table is for training or evaluation, so it must have its answers
    path: str | None = None  # names the file that holds each row's text
    keep: bool = False  # each document carries its row, so that the table can be written back


@dataclass(frozen=True)
class Origin:
    id: str  # the id of the document, if these bytes are one
    source: Source
    given: bool = True  # named by the user, so that the ids of its members start below it
    depth: int = 0
    labels: tuple[str, ...] = ()  # from a subject file beside it
    allowance: limits.Allowance | None = None
    half_read: bool = False  # the caller turns each line of JSON Lines into documents itself

    @classmethod
    def named(cls, name: str, file: str = "") -> "Origin":
        """Of what the user gave. Only a path on disk has a `file`."""
        name = storable(name)
        return cls(name, Source(name, file=file))

    def member(self, name: str, file: str = "") -> "Origin":
        """A file in a folder has a `file` of its own, and a member of an archive has the archive's."""
        name = storable(name)
        id = name if self.given else f"{self.id}/{name}"
        source = Source(f"{self.source.rstrip('/')}/{name}", file=file or self.source.file)
        return Origin(id, source, False, self.depth, (), self.allowance)

    def unwrapped(self) -> "Origin":
        if self.depth == limits.NESTING:
            raise InputError(
                f"archives are nested deeper than the limit of {limits.NESTING}. Unpack it first.", code="too-large"
            )
        return replace(self, depth=self.depth + 1)

    def failure(self, error: LexrubricError) -> Failure:
        return Failure.of(error, self.id, self.source)


class Member(NamedTuple):
    """A file that is still to be opened: on disk or in an archive."""

    origin: Origin
    open: Callable[[], IO[bytes]]


class Unparsed(NamedTuple):
    """The bytes of one document, which any process can parse. A Formex act may come in several parts."""

    format: str
    parts: tuple[bytes, ...]
    origin: Origin
    lang: str | None = None  # of a scan, if the user has named it
    cores: int = 1  # that OCR may use


def storable(name: str) -> str:
    """A file name that is not UTF-8 reaches Python with surrogates, which no output format takes."""
    with suppress(UnicodeError):  # under an ASCII locale, so does one that is UTF-8
        return name.encode(errors="surrogateescape").decode()
    return name.encode(errors="backslashreplace").decode()
