"""What travels with an input's bytes: where they come from, and what the user said about them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import IO, NamedTuple

from lexrubric.document import Failure
from lexrubric.errors import InputError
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


@dataclass(frozen=True)
class Origin:
    id: str  # the id of the document, if these bytes are one
    source: str  # for messages
    given: bool = True  # named by the user, so that the ids of its members start below it
    depth: int = 0
    labels: tuple[str, ...] = ()  # from a subject file beside it
    allowance: limits.Allowance | None = None

    def member(self, name: str) -> "Origin":
        name = storable(name)
        id = name if self.given else f"{self.id}/{name}"
        return Origin(id, f"{self.source.rstrip('/')}/{name}", False, self.depth, (), self.allowance)

    def unwrapped(self) -> "Origin":
        if self.depth == limits.NESTING:
            raise InputError(f"archives are nested deeper than the limit of {limits.NESTING}. Unpack it first.")
        return replace(self, depth=self.depth + 1)

    def failure(self, cause: object) -> Failure:
        return Failure(self.id, self.source, str(cause))


class Member(NamedTuple):
    """A file that is still to be opened: on disk or in an archive."""

    origin: Origin
    open: Callable[[], IO[bytes]]


class Unparsed(NamedTuple):
    """The bytes of one document, which any process can parse. A Formex act may come in several parts."""

    format: str
    parts: tuple[bytes, ...]
    origin: Origin


def storable(name: str) -> str:
    """A file name that is not UTF-8 reaches Python with surrogates, which no output format takes."""
    with suppress(UnicodeError):  # under an ASCII locale, so does one that is UTF-8
        return name.encode(errors="surrogateescape").decode()
    return name.encode(errors="backslashreplace").decode()
