"""The settings with which a stage is trained."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lexrubric.concepts.constants import Constants

_CONSTANTS = Constants(most_features=220, title_weight=0.55, pair_weight=0.85, from_centroids=16)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults suit a user's corpus."""

    constants: Constants = _CONSTANTS
    most_features: int = 750_000  # roughly; the rarest go first
    most_weights: int = 4_000_000  # more buy size and time, not accuracy
    document_features: int = 40  # kept of each training document, to find it as a neighbour
    centroid_features: int = 100
    cost: float = 1.0  # of an error of a linear model; the lower, the smoother its weights
    epochs: int = 3  # of the linear models' first fit; a further fit goes on from there, and takes one fewer
    network_width: int = 48
    leanings: Mapping[str, float] = field(default_factory=dict)  # added to the re-ranker's weight of these signals
    simulates_translation: bool = True  # whether the re-ranker also practises on documents with most features removed


def adapting(constants: Constants) -> Recipe:
    """For a stage on top of one with these constants. It reads as that one does, and builds on its answers."""
    return Recipe(
        constants=replace(constants, from_embeddings=0, from_earlier=40, earlier_weight=0.55),
        epochs=4,
        simulates_translation=False,
    )
