"""How much a document's other candidates speak for a candidate."""

import numpy as np

from lexrubric.concepts.shortlist import best
from lexrubric.concepts.signals.sheet import Sheet, Signal
from lexrubric.sparse.products import Table, products_at
from lexrubric.sparse.rows import from_grid

_LEADING = 0.1  # of the strongest candidate: weaker ones have no say


def support(sheet: Sheet, strengths: np.ndarray, links: Table) -> np.ndarray:
    """The strength of the candidates that are linked to each."""
    leading = from_grid(sheet.candidates, np.where(strengths > _LEADING * best(strengths), strengths, 0), links.height)
    return np.sqrt(np.maximum(products_at(leading, links, sheet.candidates)[0], 0))


SIGNALS: dict[str, Signal] = {
    "named_kin": lambda sheet: support(sheet, sheet.named**2, sheet.tables.kin),
    "named_group": lambda sheet: sheet.named_in_group,
    "likely_companions": lambda sheet: support(sheet, sheet.likely, sheet.tables.companions),
    "likely_kin": lambda sheet: support(sheet, sheet.likely, sheet.tables.kin),
    "likely_group": lambda sheet: sheet.in_group(sheet.likely),
}
