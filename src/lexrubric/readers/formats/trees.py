"""Parsing HTML and XML safely, and taking the text out of a tree.

The work is left to lxml wherever it can be: dropping and unwrapping elements by name costs far less than visiting
them in Python.
"""

import re
from collections.abc import Iterable
from typing import Any

from lxml import etree

from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.decoding import decode
from lexrubric.readers.formats.typography.spacing import closed_up, with_plain_spaces
from lexrubric.readers.formats.typography.superscripts import LOWERED, RAISED, with_superscripts

Element = Any

_TAG = re.compile("<[^>]*>")
_NUMBERED = re.compile("&#x?[0-9A-F]+;")  # lxml writes only control characters so
_LONG_TAG = re.compile(rb"<[^<>]{%d}" % (2 * limits.ATTRIBUTES))
_CROWDED_TAG = rb"""<[A-Za-z][\w:-]*+(?:\s++[\w:.-]++(?:=(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?){%d}""" % (
    limits.ATTRIBUTES + 1
)


class _Nothing(etree.Resolver):
    """Answers every request for a file with nothing. With `collect_ids` off, libxml2 asks despite `load_dtd`."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def xml_tree(data: bytes, *, instructions: bool = False) -> Element:
    """No DTD or external entity is loaded, and no request is made."""
    data = _checked(data).lstrip()
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=not instructions,
        collect_ids=False,  # real files repeat an xml:id
        huge_tree=len(data) > 10_000_000 and b"<!ENTITY" not in data,  # lifts the cap on one text node
    )
    parser.resolvers.add(_Nothing())
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "not defined" in error.msg and (spelled := _without_named_characters(data)) != data:
            return xml_tree(spelled, instructions=instructions)
        raise _refusal(error.msg, "XML") from error


def html_tree(data: bytes) -> Element | None:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False, no_network=True, huge_tree=True
    )
    data = _checked(data)
    if _LONG_TAG.search(data) and re.search(_CROWDED_TAG, data):
        raise limits.too_many("attributes on one element", limits.ATTRIBUTES)
    root = etree.fromstring(data, parser)
    # The parser mends sloppy HTML, but at a limit it stops and gives what it has.
    if fatal := parser.error_log.filter_from_fatals():
        raise _refusal(fatal[0].message, "HTML")
    if root is not None:
        root.extend(list(root.itersiblings()))  # what follows a stray </html>
    return root


def _checked(data: bytes) -> bytes:
    if len(data) > 3 * limits.TAGS and data.count(b"<") + data.count(b"=") > limits.TAGS:
        raise limits.too_many("tags and attributes", limits.TAGS)
    return decode(data).encode()


def _without_named_characters(data: bytes) -> bytes:
    """Publishers use names such as &nbsp; from a DTD, which is not loaded."""
    from html.entities import html5

    def numbered(match: re.Match[bytes]) -> bytes:
        return b"".join(b"&#%d;" % ord(character) for character in html5.get(match[1].decode(), "")) or match[0]

    return re.sub(rb"&(\w+;)", numbered, data)


def _refusal(message: str, language: str) -> InputError:
    if "depth" in message:
        return InputError("its elements are nested deeper than the limit. Save it as text or PDF.", code="too-large")
    if "ntity" in message:
        return InputError(
            f"uses an external or oversized entity, which is not loaded ({message:.100}). Remove it.",
            code="external-entity",
        )
    return InputError(f"damaged or cut-off {language} ({message.strip():.150}). Download it again.", code="damaged")


def text_of(element: Element) -> str:
    """The text, with a line break wherever an element starts or ends. Unwrap the inline elements first."""
    pieces = filter(None, map(str.strip, _pieces(element)))
    text = "\n".join([" ".join(piece.split()) if "\n" in piece else piece for piece in pieces])
    return closed_up(with_plain_spaces(text))


def _pieces(element: Element) -> list[str]:
    """The texts between tags. lxml's `text` takes quadratic time where many elements were dropped or unwrapped."""
    parted = _TAG.sub("\0", etree.tostring(element, encoding="unicode", with_tail=False))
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
