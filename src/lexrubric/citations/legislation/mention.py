"""What each grammar finds."""

from typing import NamedTuple

from lexrubric.citations.spans import Span


class Mention(NamedTuple):
    """One place where a text names a piece of legislation."""

    span: Span
    name: str
    key: str  # the same for every way of printing the name; empty for a short form such as "the Act"
    year: str = ""  # which tells acts of one name apart
    kind: str = ""  # the word by which it may be called later: "Act", "Code", "Directive"
