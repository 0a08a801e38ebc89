"""The paper's 15 ways to fill an encoder's input."""

from dataclasses import dataclass
from difflib import get_close_matches

from lexrubric.errors import UsageError

_ORDERS = ("basic", "random", "centroid", "tfidf-max-doc", "tfidf-mean-doc", "tfidf-max-lab", "tfidf-mean-lab")
CONFIGURATIONS = ("title-only", *(order + ending for order in _ORDERS for ending in ("", "-not")))


@dataclass(frozen=True)
class Configuration:
    name: str

    def __post_init__(self) -> None:
        if self.name not in CONFIGURATIONS:
            close = "".join(f" Did you mean {name}?" for name in get_close_matches(self.name, CONFIGURATIONS, 1))
            raise UsageError(
                f"Unknown configuration {self.name!r}.{close} Choose from: {', '.join(CONFIGURATIONS)}.",
                code="bad-option",
            )

    @property
    def has_title(self) -> bool:
        return not self.name.endswith("-not")

    @property
    def order(self) -> str:
        return self.name.removesuffix("-not")

    @property
    def reorders(self) -> bool:
        """Whether it needs spaCy's sentences."""
        return self.order not in ("title-only", "basic")
