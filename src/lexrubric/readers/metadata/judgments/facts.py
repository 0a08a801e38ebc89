"""What the first page of a judgment says: the name of the case, the court, the date and the citation."""

import re
from dataclasses import dataclass

from lexrubric.readers.metadata.judgments.court import COURT_OF_JUSTICE, GENERAL_COURT, court_of_citation, named_court
from lexrubric.readers.metadata.judgments.cover import Cover
from lexrubric.readers.metadata.judgments.decision_date import date_without_court, decision_date
from lexrubric.readers.metadata.judgments.name_line import (
    FIRST_LINES,
    matter_named,
    name_above_bench,
    name_above_date_and_judge,
    names_on_one_line,
)
from lexrubric.readers.metadata.judgments.own_citation import own_citation
from lexrubric.readers.metadata.judgments.parties import labelled_parties, listed_parties, parties_in_luxembourg

_ENGLISH_COURT = re.compile(r"(?i)court|tribunals?\b(?! d[eou])|lords|council|authority|commission|sheriff")


@dataclass(frozen=True, slots=True)
class CoverFacts:
    name: str | None
    court: str | None
    date: str | None
    citation: str | None  # neutral, or an ECLI

    @property
    def is_from_luxembourg(self) -> bool:
        return self.court in (COURT_OF_JUSTICE, GENERAL_COURT)


def cover_facts(text: str) -> CoverFacts | None:
    """None for a text that does not open as a judgment does."""
    cover = Cover(text)
    court = named_court(cover)
    citation = own_citation(cover, court)
    name = _case_name(cover, court, citation)
    if not (court or citation or name):
        return CoverFacts(None, None, date, None) if (date := date_without_court(cover)) else None
    year = re.search(r"\d{4}", citation or "")
    date = decision_date(cover, text, year[0] if year else None)
    if not (name or date or citation):  # a court's name alone may head any of its papers
        return None
    return CoverFacts(name, court or court_of_citation(citation), date, citation)


def _case_name(cover: Cover, court: str | None, citation: str | None) -> str | None:
    """National courts on the continent do not name cases by their parties, so theirs get no name."""
    if court in (COURT_OF_JUSTICE, GENERAL_COURT):
        return parties_in_luxembourg(cover.lines)
    is_judgment = bool(_ENGLISH_COURT.search(court or "") or (citation and not citation.startswith("ECLI")))
    if re.search(r" UK(?:SC|PC) ", citation or "") and (name := name_above_bench(cover.top)):
        return name
    printed, is_cited = next(names_on_one_line(cover.top if is_judgment else cover.top[:FIRST_LINES]), (None, False))
    if is_cited:
        return printed
    if not is_judgment:
        return listed_parties(cover.top, is_judgment=False) or name_above_date_and_judge(cover.top)
    listed = listed_parties(cover.lines, is_judgment=True)
    return listed or printed or labelled_parties(cover.lines) or matter_named(cover.top)
