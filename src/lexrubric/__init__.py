"""Index legal documents: EuroVoc concepts, catchphrases and related cases, each with its evidence."""

from lexrubric.api.loading import load_model
from lexrubric.api.reading import read, read_all
from lexrubric.document import Catchphrase, Document, Evidence, Failure, Match, Result, Suggestion
from lexrubric.errors import LexrubricError

__version__ = "0.1.0"

__all__ = [
    "Catchphrase",
    "Document",
    "Evidence",
    "Failure",
    "LexrubricError",
    "Match",
    "Result",
    "Suggestion",
    "load_model",
    "read",
    "read_all",
]
