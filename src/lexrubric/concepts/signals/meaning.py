"""How near a candidate is to the document in meaning, whether or not they share a word."""

import numpy as np

from lexrubric.concepts.embeddings import Affinities
from lexrubric.concepts.shortlist import best
from lexrubric.concepts.signals.context import support
from lexrubric.concepts.signals.sheet import Sheet, Signal, log_ranks


def _affinities(sheet: Sheet) -> Affinities:
    assert sheet.listed.affinities is not None
    return sheet.listed.affinities


def _chances(sheet: Sheet) -> np.ndarray:
    return sheet.real * np.take_along_axis(_affinities(sheet).chances, sheet.candidates, 1)


def _log(chances: np.ndarray) -> np.ndarray:
    return np.log(chances + 1e-6) / 4


SIGNALS: dict[str, Signal] = {
    "affinity": lambda sheet: _log(_chances(sheet)),
    "affinity_standing": lambda sheet: np.sqrt(_chances(sheet) / best(_chances(sheet))),
    "affinity_rank": lambda sheet: log_ranks(_chances(sheet)),
    "affinity_best": lambda sheet: _log(best(_chances(sheet))),
    "affinity_kin": lambda sheet: support(sheet, _chances(sheet), sheet.tables.kin),
    "affinity_companions": lambda sheet: support(sheet, _chances(sheet), sheet.tables.companions),
    "affinity_group": lambda sheet: sheet.in_group(_chances(sheet)),
}
