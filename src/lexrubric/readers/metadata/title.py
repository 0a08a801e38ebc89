"""A document's title: the heading of a law, or the name of a case. No title is better than a wrong one."""

import re
from typing import TYPE_CHECKING

from lexrubric.readers.metadata.act_kinds import DECISION, JUDGMENT, kinds_in
from lexrubric.readers.metadata.heading import KIND_REACH, MASTHEAD_LINES, find_heading, joined_title
from lexrubric.readers.metadata.judgments.name_line import names_parties

if TYPE_CHECKING:
    from lexrubric.readers.metadata.judgments.facts import CoverFacts

__all__ = [
    "MASTHEAD_LINES",
    "best_title",
    "facts_if_judgment",
    "find_heading",
    "find_title",
    "joined_title",
    "tidied_title",
]

_FOOTNOTE_MARK = re.compile(r"(?<=[^\W\d_]{3}|\d\d\d|..\)) ?(?:\([⁰¹²³⁴-⁹]+\)|[⁰¹²³⁴-⁹]+[)⁾]?)(?= |$)")


def find_title(text: str) -> str:
    """The title that heads a law or judgment, on one line, or "" if none does."""
    heading = find_heading(text)
    return best_title(heading, facts_if_judgment(heading, text), is_stated=False)


def tidied_title(title: str) -> str:
    """On one line, with no marks of footnotes and no full stop, unless that of an abbreviation."""
    title = _FOOTNOTE_MARK.sub("", " ".join(title.split()))
    title = title.removesuffix(" (1)")  # French laws refer so to their travaux préparatoires
    return title[:-1] if title.endswith(".") and title[-5:-1].isalpha() else title


def facts_if_judgment(title: str, text: str) -> "CoverFacts | None":
    """The cover is read unless the title is that of a law, which keeps a corpus of laws quick."""
    kind = next(kinds_in(title[:KIND_REACH]), (JUDGMENT,))[0]
    is_law = kind != JUDGMENT and (kind != DECISION or bool(re.search(r"\d/\d+(?:/[A-Z]|\b.* of \d)", title)))
    if is_law and not names_parties(title):
        return None
    from lexrubric.readers.metadata.judgments.facts import cover_facts  # its many patterns are slow to compile

    return cover_facts(text)


def best_title(title: str, facts: "CoverFacts | None", *, is_stated: bool) -> str:
    """A judgment goes by the name of its case, unless its file states a title that says more than "Judgment"."""
    if not facts or not facts.name or facts.name in title:
        return title
    if is_stated and (names_parties(title) or not _is_bare(title, facts.court)):
        return title
    # The Union's courts publish each judgment under a heading that names the chamber.
    return f"{title}: {facts.name}" if title and facts.is_from_luxembourg else facts.name


def _is_bare(title: str, court: str | None) -> bool:
    if title.lower().startswith("neutral cit") or (court and court.partition(",")[0].lower() in title.lower()):
        return True
    return not re.search(r"\d", title) and any(kind in (JUDGMENT, DECISION) for kind, _ in kinds_in(title[:40]))
