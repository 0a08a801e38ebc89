"""Changing a tree of HTML or XML, and taking the text out of it.

The work is left to lxml wherever it can be: dropping and unwrapping elements by name costs far less than visiting
them in Python.
"""

import re
from collections.abc import Iterable
from typing import Any

from lxml import etree

from lexrubric.readers.formats.typography.spacing import closed_up, with_plain_spaces
from lexrubric.readers.formats.typography.superscripts import LOWERED, RAISED, with_superscripts

Element = Any

_TAGS = re.compile(rb"<[^>]*+>\s*+(?:<[^>]*+>\s*+)*+")
_NUMBERED = re.compile("&#x?[0-9A-F]+;")  # lxml writes only control characters so


def text_of(element: Element) -> str:
    """The text, with a line break wherever an element starts or ends. Unwrap the inline elements first."""
    pieces = filter(None, map(str.strip, _pieces(element)))
    text = "\n".join([" ".join(piece.split()) if "\n" in piece else piece for piece in pieces])
    return closed_up(with_plain_spaces(text))


def _pieces(element: Element) -> list[str]:
    """The texts between tags. lxml's `text` takes quadratic time where many elements were dropped or unwrapped."""
    parted = _TAGS.sub(b"\0", etree.tostring(element, encoding="utf-8", with_tail=False)).decode()
    if "&" in parted:
        parted = _NUMBERED.sub(" ", parted).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return with_superscripts(parted).split("\0")


def mark_raised(elements: Iterable[Element]) -> None:
    """For elements that are about to be unwrapped."""
    for element in elements:
        element.text = RAISED + without_controls(element.text or "")
        if len(element):
            element[-1].tail = without_controls(element[-1].tail or "") + LOWERED
        else:
            element.text += LOWERED


def without_controls(text: str) -> str:
    """HTML may hold control characters, which lxml refuses to put back into a tree."""
    return text if text.isprintable() else re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text)


def line_of(element: Element | None) -> str:
    """The text on one line, for titles."""
    return "" if element is None else " ".join(text_of(element).split())


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def first(root: Element, *names: str) -> Element | None:
    """The first element in the document with one of these names, in any namespace."""
    return next(root.iter(*anywhere(names)), None)


def anywhere(names: Iterable[str]) -> list[str]:
    return [f"{{*}}{name}" for name in names]


def drop(root: Element, *tags: str) -> None:
    """Remove these elements and what they hold, keeping the text that follows them."""
    etree.strip_elements(root, *tags, with_tail=False)


def remove(root: Element, elements: Iterable[Element]) -> None:
    """Like `drop`, for elements that are not told by their name."""
    for element in (elements := list(elements)):
        element.tag = "removed-element"
    if elements:
        drop(root, "removed-element")


def unwrap(root: Element, *tags: str) -> None:
    """Remove these elements, keeping what they hold."""
    etree.strip_tags(root, *tags)


def take_notes(root: Element, *tags: str) -> list[str]:
    """Take footnotes out of the sentences that they interrupt, and return their texts."""
    if notes := [text_of(note).replace("\n", " ") for note in root.iter(*tags)]:
        drop(root, *tags)
    return list(filter(None, notes))
