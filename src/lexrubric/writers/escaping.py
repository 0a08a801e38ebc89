"""Keeping a document's text from acting as anything but text."""

import re

# Controls, and the marks that reorder what a terminal shows.
_ACTS_ON_TERMINAL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """Safe for a terminal. Tabs and line feeds stay."""
    return text if text.isprintable() else re.sub(_ACTS_ON_TERMINAL, " ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def markup(text: str) -> str:
    """Safe in the content or the quoted attribute of an XML or HTML element."""
    text = text if text.isprintable() else re.sub(_NOT_IN_XML, " ", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def markup_line(text: str) -> str:
    return markup(one_line(text))
