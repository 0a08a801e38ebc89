"""References to cases and legislation in a text, with one grammar for each legal system."""

from lexrubric.citations.cases import case_citations, citation_key, find_cases, name_key, parties_of
from lexrubric.citations.legislation import find_legislation

__all__ = ["case_citations", "citation_key", "find_cases", "find_legislation", "name_key", "parties_of"]
