"""The signals from which the re-ranker judges a candidate.

Each module provides named columns. A stage stores the names that it was trained with, so a new signal leaves older
models working. A signal's meaning never changes: a better version gets a new name.
"""

from collections.abc import Sequence

import numpy as np

from lexrubric.concepts.signals import context, documents, earlier, learned, meaning, naming
from lexrubric.concepts.signals.sheet import Sheet, Signal

SIGNALS: dict[str, Signal] = {
    **learned.SIGNALS,
    **naming.SIGNALS,
    **context.SIGNALS,
    **meaning.SIGNALS,
    **earlier.SIGNALS,
    **documents.SIGNALS,
}


def signal_table(sheet: Sheet, names: Sequence[str]) -> np.ndarray:
    """A row for each candidate of each document, in the order of the shortlist. A concept's traits are signals too."""
    planes = np.empty((len(names), *sheet.real.shape), np.float32)
    for plane, name in zip(planes, names, strict=True):
        plane[:] = sheet.traits[name] if name in sheet.traits else SIGNALS[name](sheet)
    return planes.reshape(len(names), sheet.real.size).T[sheet.real.ravel()]
