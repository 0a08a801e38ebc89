"""What a user can ask of `similar`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexrubric.batch.options import several
from lexrubric.errors import UsageError


@dataclass(frozen=True, kw_only=True)
class SimilarOptions:
    """The keywords of `similar`. With no `limit`, a query gets up to ten matches, and only those that stand out."""

    index: Any  # an open one
    limit: int | None = None
    lang: str | None = None  # of the query, in place of the detected one
    catchphrases: str | Iterable[str] = ()  # a match has all of these, and all of `concepts` and `areas`
    concepts: str | Iterable[str] = ()  # ids, URIs or terms
    areas: str | Iterable[str] = ()
    courts: str | Iterable[str] = ()  # a match is of any of these
    years: int | str | Iterable[int] | None = None  # a year, several, or text such as "1990-1999"
    catchphrase_model: Any = None
    explain: bool = True  # without it, matches have no passages or shared catchphrases

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise UsageError(f"The limit must be at least 1, not {self.limit}.", code="bad-option")
        for name in ("catchphrases", "concepts", "areas", "courts"):
            object.__setattr__(self, name, tuple(several(getattr(self, name))))
        if not isinstance(self.years, int | str | None):
            object.__setattr__(self, "years", tuple(self.years))
