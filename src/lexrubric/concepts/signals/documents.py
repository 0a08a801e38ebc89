"""What holds of a document, whatever the candidate. These tell the re-ranker which other signals to believe."""

import numpy as np

from lexrubric.concepts.shortlist import best, shares
from lexrubric.concepts.signals.sheet import Sheet, Signal
from lexrubric.concepts.tables import CITED
from lexrubric.concepts.terms import KIND_COUNT


def _neighbour_recency(sheet: Sheet) -> np.ndarray:
    return (shares(sheet.listed.similarities, 4) * sheet.recency).sum(axis=1, keepdims=True)


def _log_total(mentions: np.ndarray) -> np.ndarray:
    return np.log1p(mentions.sum(axis=0).sum(axis=1, keepdims=True))


SIGNALS: dict[str, Signal] = {
    "nearest_neighbour": lambda sheet: best(sheet.listed.similarities),
    "other_neighbours": lambda sheet: sheet.closeness / best(sheet.listed.similarities),
    "neighbour_recency": _neighbour_recency,
    "likely_total": lambda sheet: np.log1p(sheet.likely.sum(axis=1, keepdims=True)),
    "likely_best": lambda sheet: best(sheet.likely),
    "title_cites": lambda sheet: np.minimum(best(sheet.hints[CITED + 1]), 1),
    "cue_count": lambda sheet: np.log1p(np.diff(sheet.vectors.cues.offsets))[:, None] / 5,
    "term_count": lambda sheet: _log_total(sheet.mentions[:KIND_COUNT]) / 3,
    "term_count_in_title": lambda sheet: _log_total(sheet.mentions[KIND_COUNT:]),
    "foreignness": lambda sheet: sheet.foreignness,
}
