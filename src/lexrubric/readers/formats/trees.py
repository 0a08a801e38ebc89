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

Element = Any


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
    root = etree.fromstring(_checked(data), parser)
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
    pieces = []
    for node in element.iter():  # twice as quick as `itertext`
        if (text := node.text) and (text := text.strip()):
            pieces.append(text)
        if (text := node.tail) and (text := text.strip()) and node is not element:
            if len(node):  # what follows a node is due after its children, so it becomes the last of them
                etree.SubElement(node, "tail").text, node.tail = without_controls(text), None
            else:
                pieces.append(text)
    text = "\n".join([" ".join(piece.split()) if "\n" in piece else piece for piece in pieces])
    return text.replace("\xa0", " ").replace("\xad", "")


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


def unwrap(root: Element, *tags: str) -> None:
    """Remove these elements, keeping what they hold."""
    etree.strip_tags(root, *tags)


def take_notes(root: Element, *tags: str) -> list[str]:
    """Take footnotes out of the sentences that they interrupt, and return their texts."""
    if notes := [text_of(note).replace("\n", " ") for note in root.iter(*tags)]:
        drop(root, *tags)
    return list(filter(None, notes))
