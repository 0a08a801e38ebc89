"""Filling in from a document's text what its file or record did not state."""

from dataclasses import replace

from lexrubric.document import Document
from lexrubric.readers.metadata.act_date import own_date
from lexrubric.readers.metadata.title import best_title, facts_if_judgment, find_heading


def completed(document: Document) -> Document:
    """The document with its title, date, court and citation, as far as its text gives them. What it has, it keeps."""
    title = document.title or find_heading(document.text)
    facts = facts_if_judgment(title, document.text)
    date = document.date
    if not date or len(date) == len("2031"):  # a year alone gives way to a day in that year
        found = (facts and facts.date) or (None if date or facts else own_date(title, document.text))
        date = found if found and found.startswith(date or "") else date
    ecli = next((name for name in (document.identifier, document.id) if name and name.startswith("ECLI:")), None)
    court = document.court or (facts and facts.court) or None
    citation = document.citation or (facts and facts.citation) or ecli
    title = best_title(title, facts, is_stated=bool(document.title))
    if (title, date, court, citation) == (document.title, document.date, document.court, document.citation):
        return document
    return replace(document, title=title, date=date, court=court, citation=citation)
