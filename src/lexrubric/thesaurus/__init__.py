"""Concepts, their hierarchy and replacements, and where a thesaurus comes from."""

from lexrubric.thesaurus.entries import Entry
from lexrubric.thesaurus.search import Hit, best_exact
from lexrubric.thesaurus.sources import load_thesaurus, shipped_thesaurus
from lexrubric.thesaurus.store import installed_thesaurus
from lexrubric.thesaurus.vocabulary import EUROVOC_URI, LEVELS, Concept, Group, Level, Thesaurus

__all__ = [
    "EUROVOC_URI",
    "LEVELS",
    "Concept",
    "Entry",
    "Group",
    "Hit",
    "Level",
    "Thesaurus",
    "best_exact",
    "installed_thesaurus",
    "load_thesaurus",
    "shipped_thesaurus",
]
