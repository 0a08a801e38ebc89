"""OpenDocument text: the body, then the footnotes. Comments and deleted text are left out."""

from itertools import islice

from lexrubric.document import Document
from lexrubric.readers.formats.trees import (
    Element,
    anywhere,
    drop,
    first,
    line_of,
    take_notes,
    text_of,
    unwrap,
    xml_tree,
)
from lexrubric.readers.metadata.title import MASTHEAD_LINES, joined_title

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_LEFT_OUT = anywhere(["tracked-changes", "annotation", "note-citation", "binary-data", "desc", "table-of-content"])
_BLOCKS = {f"{_TEXT}{name}" for name in ("p", "h", "line-break", "note")}


def parse_odt(data: bytes) -> Document:
    return read_odt(xml_tree(data))


def read_odt(root: Element) -> Document:
    if (body := first(root, "body")) is None:
        return Document("")
    drop(body, *_LEFT_OUT)
    for space in body.iter(f"{_TEXT}s", f"{_TEXT}tab"):
        space.text = " "
    unwrap(body, *{element.tag for element in body.iterdescendants()} - _BLOCKS)
    notes = take_notes(body, f"{_TEXT}note")
    # Formatting a paragraph by hand gives it a style of its own, whose parent is the named one.
    styles = {"Title"} | {
        style.values()[0] for style in root.iterfind("{*}automatic-styles/{*}style") if "Title" in style.values()[1:]
    }
    titled = (line for line in islice(body, MASTHEAD_LINES + 1) if line.get(f"{_TEXT}style-name") in styles)
    return Document("\n".join([text_of(body), *notes]), joined_title(map(line_of, titled)))
