"""Concepts, their hierarchy and replacements, and where a thesaurus comes from."""

from lexrubric.thesaurus.sources import default_thesaurus, load_thesaurus
from lexrubric.thesaurus.vocabulary import EUROVOC_URI, LEVELS, Concept, Group, Level, Thesaurus

__all__ = ["EUROVOC_URI", "LEVELS", "Concept", "Group", "Level", "Thesaurus", "default_thesaurus", "load_thesaurus"]
