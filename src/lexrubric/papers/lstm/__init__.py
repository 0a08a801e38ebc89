"""Bhargava, Nigwekar and Sharma (FIRE 2017): catchphrases by an LSTM over the word vectors of n-grams."""

from typing import TYPE_CHECKING

from lexrubric.errors import needs_extra
from lexrubric.models import StoredModel

if TYPE_CHECKING:
    from lexrubric.papers.lstm.engine import Engine


def restore(stored: StoredModel) -> "Engine":
    with needs_extra("papers"):
        from lexrubric.papers.lstm.engine import Engine

    return Engine(stored)
