"""Where a catchphrase that a reviewer adds stands in the text."""

import heapq
import re

from lexrubric.document import Document, Evidence

_MOST_PLACES = 25


def find_places(document: Document, phrase: str, near: int = 0) -> tuple[Evidence, ...]:
    """Its whole-word occurrences, whatever their case and line breaks. The one closest to `near` comes first."""
    words = r"\s+".join(map(re.escape, phrase.split()))
    pattern = re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)
    closest = heapq.nsmallest(_MOST_PLACES, pattern.finditer(document.text), lambda found: abs(found.start() - near))
    if not closest:
        return tuple(Evidence("title", *found.span(), found[0]) for found in pattern.finditer(document.title))[:1]
    in_order = [closest[0], *sorted(closest[1:], key=re.Match.start)]
    return tuple(Evidence("text", *found.span(), found[0]) for found in in_order)
