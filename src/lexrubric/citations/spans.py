"""Places in a text, and the wording found there."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexrubric.document import Evidence

_SHOWN_PLACES = 3
_QUOTED_NAME = re.compile(
    r"[ ,]{0,2}(?:[(\[][^()\[\]\n]{1,40}[)\]][ ,]{0,2}){0,2}?[(\[] ?"
    r"(?:(?:[^()“\"‘'\n]{0,50}[“\"‘'])(?:[Tt]he )?(?P<quoted>[^()”\"’'\n]{1,50})[”\"’']"
    r"|(?:(?:herein|for short|in short|ci-après|nachfolgend)[^()\n]{0,30}?(?: as|called|:)|for short,?|in short,?) "
    r"(?:the )?(?P<bare>[\w. ]{2,40})(?=\))"
    r"|(?:[^()\n]{0,60}, )?(?P<swiss>[A-Z][\w.é]{1,8})(?:/[A-Z]{2})?; (?:SR|RS|rs)\b"
    r"|(?:jäljempänä )?(?P<finnish>[a-zäö-]{3,}la(?:ki|in))(?=\))"
    r"|[^()«\n]{0,30}« ?(?P<french>[^()»\n]{1,50}?) ?»"
    r"|(?:the |l[ae] )?(?P<initials>(?:\d{4} )?[A-Z][A-Za-z.]{1,9}(?: Act)?)(?=[)\]]))"
)


class Span(NamedTuple):
    start: int
    end: int

    def wording(self, text: str) -> str:
        """As printed, with single spaces."""
        return " ".join(text[self.start : self.end].split())


def plainly_spaced(text: str) -> str:
    """With ordinary spaces for the unbreakable ones that printers put into citations. Offsets stay as they were."""
    return text if text.isascii() else text.replace("\xa0", " ").replace("\u202f", " ").replace("\u2009", " ")


def defined_name(text: str, at: int) -> tuple[str, int] | None:
    """The short name that is given in brackets from `at` on, as in `("the 1996 Act")`, and where it ends."""
    if found := _QUOTED_NAME.match(text, at):
        return found[found.lastgroup or 0].strip(" ,"), found.end()
    return None


def occurrences(text: str, name: str, start: int = 0) -> Iterator[Span]:
    """The places of a name as a whole word."""
    while (start := text.find(name, start)) >= 0:
        end = start + len(name)
        if not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum():
            yield Span(start, end)
        start = end


def as_evidence(text: str, places: Iterable[Span]) -> tuple[Evidence, ...]:
    return tuple(Evidence("text", start, end, text[start:end]) for start, end in sorted(places)[:_SHOWN_PLACES])
