"""Parsing HTML and XML safely."""

import re

from lxml import etree

from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.decoding import as_utf8
from lexrubric.readers.formats.trees import Element

_ATTRIBUTE = rb"""\s++[\w:.-]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?"""
_CROWDED_TAG = rb"<[A-Za-z][\w:-]*+(?>%s){%d}" % (_ATTRIBUTE, limits.ATTRIBUTES + 1)


class _Nothing(etree.Resolver):
    """Answers every request for a file with nothing. With `collect_ids` off, libxml2 asks despite `load_dtd`."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def xml_tree(data: bytes) -> Element:
    """Of a file whose declaration may name the wrong encoding."""
    return decoded_tree(as_utf8(data))


def part_tree(data: bytes) -> Element:
    """Of a part of a DOCX or ODT file. No person edits those, so the parser can go by the declaration."""
    return decoded_tree(data, encoding=None)


def decoded_tree(data: bytes, encoding: str | None = "utf-8", *, instructions: bool = False) -> Element:
    """No DTD or external entity is loaded, and no request is made."""
    _check_size(data := data.lstrip())
    parser = etree.XMLParser(
        encoding=encoding,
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
            return decoded_tree(spelled, encoding, instructions=instructions)
        raise _refusal(error.msg, "XML") from error


def html_tree(data: bytes) -> Element | None:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False, no_network=True, huge_tree=True
    )
    _check_size(data := as_utf8(data))
    root = etree.fromstring(data, parser)
    # The parser mends sloppy HTML, but at a limit it stops and gives what it has.
    if fatal := parser.error_log.filter_from_fatals():
        raise _refusal(fatal[0].message, "HTML")
    if root is not None:
        root.extend(list(root.itersiblings()))  # what follows a stray </html>
    return root


def _check_size(data: bytes) -> None:
    if len(data) > 3 * limits.TAGS and data.count(b"<") + data.count(b"=") > limits.TAGS:
        raise limits.too_many("tags and attributes", limits.TAGS)
    _check_attributes(data)


def _check_attributes(data: bytes) -> None:
    """A tag with too many is long, so only the last tag before each long stretch without one is looked at."""
    step, last_tag = limits.ATTRIBUTES, None
    for at in range(0, len(data), step):
        if (start := data.rfind(b"<", at, at + step)) >= 0:
            last_tag = start
        elif last_tag is not None:
            if re.compile(_CROWDED_TAG).match(data, last_tag):
                raise limits.too_many("attributes on one element", limits.ATTRIBUTES)
            last_tag = None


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
