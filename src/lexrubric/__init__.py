"""Index legal documents: EuroVoc concepts, catchphrases and related cases, each with its evidence."""

from lexrubric.api.auditing import audit, audit_all
from lexrubric.api.catchphrase_training import train_catchphrases
from lexrubric.api.catchphrases import catchphrases, catchphrases_all
from lexrubric.api.collecting import collect
from lexrubric.api.concept_training import train_concepts
from lexrubric.api.concepts import suggest, suggest_all
from lexrubric.api.evaluating import evaluate
from lexrubric.api.headnotes import headnote, headnote_all
from lexrubric.api.loading import load_model
from lexrubric.api.precedents import index, open_index, remove_from_index, show, show_all, similar, similar_all
from lexrubric.api.reading import read, read_all
from lexrubric.api.thesaurus import import_thesaurus, open_thesaurus, search_thesaurus, show_concept, update_thesaurus
from lexrubric.api.writing import to_frame, write
from lexrubric.document import (
    Area,
    Audit,
    Catchphrase,
    CitedCase,
    Document,
    Evidence,
    Failure,
    Headnote,
    Legislation,
    LinkedCase,
    Links,
    Match,
    Result,
    Retired,
    Suggestion,
)
from lexrubric.errors import LexrubricError

__version__ = "0.2.0"

__all__ = [
    "Area",
    "Audit",
    "Catchphrase",
    "CitedCase",
    "Document",
    "Evidence",
    "Failure",
    "Headnote",
    "Legislation",
    "LexrubricError",
    "LinkedCase",
    "Links",
    "Match",
    "Result",
    "Retired",
    "Suggestion",
    "audit",
    "audit_all",
    "catchphrases",
    "catchphrases_all",
    "collect",
    "evaluate",
    "headnote",
    "headnote_all",
    "import_thesaurus",
    "index",
    "load_model",
    "open_index",
    "open_thesaurus",
    "read",
    "read_all",
    "remove_from_index",
    "search_thesaurus",
    "show",
    "show_all",
    "show_concept",
    "similar",
    "similar_all",
    "suggest",
    "suggest_all",
    "to_frame",
    "train_catchphrases",
    "train_concepts",
    "update_thesaurus",
    "write",
]
