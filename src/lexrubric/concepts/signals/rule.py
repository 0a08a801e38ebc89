"""A fixed rule over the terms that a text names, for unfamiliar text and for concepts that training never saw."""

import numpy as np

from lexrubric.concepts.shortlist import best
from lexrubric.concepts.signals.sheet import Sheet


def log_odds_by_rule(sheet: Sheet) -> np.ndarray:
    """Few terms and round coefficients, since a fitted network would learn the habits of its own indexers."""
    named = 0.4 * np.log(sheet.named + 0.05) + 0.6 * np.log(sheet.pointed + 0.05)
    return named + 1.6 * sheet.linear + 0.2 * sheet.traits["generality"] + 0.3 * sheet.named_in_group + 0.2


def familiarity(sheet: Sheet) -> np.ndarray:
    """How like the training documents each document is."""
    return (np.log(sheet.closeness + 0.01) + np.log(best(sheet.likely) + 0.05))[:, 0]


def cites_known_acts(sheet: Sheet) -> np.ndarray:
    cues = sheet.vectors.cues
    return np.diff(cues.where(sheet.tables.citations[cues.columns]).offsets) > 0
