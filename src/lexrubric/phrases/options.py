"""What a caller may choose about catchphrases."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexrubric.batch.options import several
from lexrubric.errors import UsageError

USUAL_LENGTH, RAW_LENGTH = 10, 100


@dataclass(frozen=True, kw_only=True)
class CatchphraseOptions:
    model: Any = None  # a folder, an open model, or None for the one that ships
    limit: int | None = None  # phrases for each document
    raw: bool = False  # the ranking before editing
    stop_phrases: Iterable[str] = ()  # no phrase is, or holds, one of these
    lang: str | None = None  # overrides the detected language

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise UsageError(f"The limit must be at least 1, not {self.limit}.", code="bad-option")
        object.__setattr__(self, "stop_phrases", tuple(several(self.stop_phrases)))

    @property
    def length(self) -> int:
        return self.limit or (RAW_LENGTH if self.raw else USUAL_LENGTH)
