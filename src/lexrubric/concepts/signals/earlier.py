"""What the stage that this one adapts made of a candidate."""

import numpy as np

from lexrubric.concepts.shortlist import best
from lexrubric.concepts.signals.sheet import Sheet, Signal


def _earlier(sheet: Sheet) -> np.ndarray:
    assert sheet.earlier is not None
    return sheet.earlier


SIGNALS: dict[str, Signal] = {
    "earlier": lambda sheet: np.log(_earlier(sheet) + 0.003) / 3,
    "earlier_standing": lambda sheet: _earlier(sheet) / best(_earlier(sheet)),
}
