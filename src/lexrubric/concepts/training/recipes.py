"""The settings with which a stage is trained."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lexrubric.concepts.constants import Constants


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults suit a user's corpus."""

    constants: Constants = Constants()  # noqa: RUF009 (it is frozen)
    most_features: int = 750_000  # roughly; the rarest go first
    most_weights: int = 4_000_000  # more buy size and time, not accuracy
    document_features: int = 40  # kept of each training document, to find it as a neighbour
    centroid_features: int = 100
    cost: float = 1.0  # of an error of a linear model; the lower, the smoother its weights
    network_width: int = 48
    leanings: Mapping[str, float] = field(default_factory=dict)  # added to the re-ranker's weight of these signals
    simulates_translation: bool = True  # whether the re-ranker also practises on documents with most features removed
