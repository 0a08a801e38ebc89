"""How the text names a candidate: by a term, by the words of its name, or by citing an act that carries it."""

import numpy as np

from lexrubric.concepts.signals.sheet import Signal
from lexrubric.concepts.tables import CITED, NAME, RELIABILITY
from lexrubric.concepts.terms import KIND_COUNT, TERM_KINDS


def _mentions(channel: int) -> Signal:
    return lambda sheet: sheet.mentions[channel]


SIGNALS: dict[str, Signal] = {
    **{f"{kind}_term": _mentions(number) for number, kind in enumerate(TERM_KINDS)},
    **{f"{kind}_term_in_title": _mentions(KIND_COUNT + number) for number, kind in enumerate(TERM_KINDS)},
    "name_words": lambda sheet: sheet.hints[NAME],
    "name_words_in_title": lambda sheet: sheet.hints[NAME + 1],
    "term_reliability": lambda sheet: sheet.hints[RELIABILITY],
    "term_reliability_in_title": lambda sheet: sheet.hints[RELIABILITY + 1],
    "cited": lambda sheet: np.sqrt(sheet.hints[CITED]),
    "cited_in_title": lambda sheet: np.sqrt(sheet.hints[CITED + 1]),
    "named": lambda sheet: sheet.named,
}
