"""What the training documents say of a candidate: its linear model, the neighbours' votes and its centroid."""

import numpy as np

from lexrubric.concepts.shortlist import best
from lexrubric.concepts.signals.sheet import Signal, log_ranks

SIGNALS: dict[str, Signal] = {
    "linear": lambda sheet: sheet.linear,
    "linear_gap": lambda sheet: sheet.linear - sheet.linear.max(axis=1, keepdims=True),
    "standing": lambda sheet: sheet.standing,
    "rank": lambda sheet: log_ranks(sheet.likely),
    "votes": lambda sheet: np.sqrt(sheet.votes),
    "nearest_votes": lambda sheet: np.sqrt(sheet.votes_by(sheet.listed.similarities, 12)),
    "recent_votes": lambda sheet: np.sqrt(sheet.votes_by(sheet.listed.similarities * (0.3 + sheet.recency), 4)),
    "centroid": lambda sheet: 3 * sheet.centroid,
    "centroid_standing": lambda sheet: sheet.centroid / best(sheet.centroid),
}
