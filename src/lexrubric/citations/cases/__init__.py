"""The cases that a text cites. To add a legal system, write its `citations` function and list it in `merging`."""

from lexrubric.citations.cases.merging import case_citations, citation_key, find_cases
from lexrubric.citations.cases.parties import name_key, parties_of

__all__ = ["case_citations", "citation_key", "find_cases", "name_key", "parties_of"]
