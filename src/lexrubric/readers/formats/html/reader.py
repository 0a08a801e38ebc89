"""HTML: every generation of EUR-Lex, saved portal pages, and national sites."""

import codecs
import re
from collections.abc import Iterator

from lxml import etree

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.formats.error_pages import refuse_error_page
from lexrubric.readers.formats.html import eurlex_pages
from lexrubric.readers.formats.html.furniture import main_content
from lexrubric.readers.formats.html.styles import style_sheets, styled
from lexrubric.readers.formats.markup import html_tree
from lexrubric.readers.formats.trees import (
    Element,
    drop,
    line_of,
    mark_raised,
    remove,
    text_of,
    unwrap,
    without_controls,
)
from lexrubric.readers.formats.typography.line_numbers import prose_without_line_numbers, text_without_line_numbers
from lexrubric.readers.formats.typography.spacing import with_plain_spaces
from lexrubric.readers.metadata.dates import stated_date
from lexrubric.readers.metadata.identifiers import identifier_in
from lexrubric.readers.metadata.title import find_title

# Not the head as a whole: the parser knows no HTML5 elements, and leaves those in it if it was never closed.
_NEVER_TEXT = (
    *("title", "script", "style", "noscript", "template", "xml"),
    *("svg", "iframe", "nav", "button", "select", "datalist", "noframes", "video", "audio", "canvas", "rt"),
)
_STRUCK = ("del", "s", "strike", "page-number")

_INLINE = (
    *("span", "a", "b", "i", "u", "em", "strong", "sup", "sub", "font", "small", "big", "abbr", "acronym", "cite"),
    *("q", "code", "tt", "ins", "mark", "time", "var", "dfn", "bdi", "wbr", "nobr", "img", "o:p"),
    *("samp", "kbd", "data", "bdo"),
)


def parse_html(data: bytes, linked_sheets: str = "") -> Document:
    if (root := html_tree(data)) is None:
        raise _no_text()
    head = root.find("head")
    meta = {} if head is None else _metadata(head)
    tab_title = "" if head is None else " ".join((head.findtext("title") or "").split())
    sheets = linked_sheets + style_sheets(root)
    act = eurlex_pages.act_in(root, data, tab_title, meta)
    if on_eurlex := act is not None:
        drop(content := act, "title", "script", "style", "noscript", "button", *_STRUCK)
    else:
        drop(root, *_NEVER_TEXT, *_STRUCK)
        content = main_content(root)
    has_pictures = next(content.iter("img"), None) is not None
    _flatten(content, data, sheets)
    title = (eurlex_pages.marked_title(content) if on_eurlex else "") or eurlex_pages.stated_title(meta)
    text = prose_without_line_numbers(eurlex_pages.without_markers(text_of(content)))
    if not (text and title):
        refuse_error_page(tab_title, text)
    if not text:
        raise _no_text(has_pictures)
    title = title or _title(content, text, meta, tab_title)
    names = [meta.get(name, "") for name in ("wt.z_docid", "dc.identifier", "eli:id_local")]
    identifier = identifier_in(*names, tab_title) or eurlex_pages.case_number(data)
    return Document(text, title, date=stated_date(meta.get("eli:date_document")), identifier=identifier)


def parse_mhtml(data: bytes) -> Document:
    sheets = b"".join(parts_of_mhtml(data, "text/css")).decode(errors="replace")  # even those that the page held
    return parse_html(page_in_mhtml(data), sheets)


def page_in_mhtml(data: bytes) -> bytes:
    """The page that a browser saved as a single file."""
    if (page := next(parts_of_mhtml(data, "text/html"), None)) is None:
        raise _no_text()
    return page


def parts_of_mhtml(data: bytes, kind: str) -> Iterator[bytes]:
    import email

    for part in email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip()).walk():
        if part.get_content_type() == kind and isinstance(content := part.get_payload(decode=True), bytes):
            yield content


def fragment_text(data: bytes, linked_sheets: str = "") -> str:
    """The text of HTML that is a part of another file, and so has no menus around it."""
    if (root := html_tree(data)) is None:
        return ""
    sheets = linked_sheets + style_sheets(root)
    drop(root, *_NEVER_TEXT, *_STRUCK)
    _flatten(root, data, sheets)
    return text_of(root)


def element_text(element: Element) -> str:
    """The text of a table's cell or a record's field, which is changed on the way."""
    if not len(element):
        return with_plain_spaces(element.text or "").strip()
    drop(element, "script", "style", *_STRUCK)
    _flatten(element, etree.tostring(element), "")
    return text_of(element)


def _flatten(content: Element, data: bytes, sheets: str) -> None:
    """Leave only the elements that start a line, and only the text that is in force and in sight."""
    looks = styled(content, data, sheets)
    remove(content, looks.hidden + looks.struck)
    _part_labels(content, data)
    marks = (link for link in content.iter("a") if _is_footnote_mark(link))
    mark_raised(list(dict.fromkeys([*content.iter("sup"), *looks.raised, *marks])))
    _keep_line_breaks(content)
    unwrap(content, *_INLINE)


def _is_footnote_mark(link: Element) -> bool:
    return (link.text or "").isdecimal() and link.get("href", "").startswith("#")


def _no_text(has_pictures: bool = False) -> InputError:
    if has_pictures:
        return InputError("a web page with only pictures. Save it as PDF, whose pictures are read by OCR.", code="scan")
    return InputError(
        "a web page with no text in force: it may need JavaScript. Open it in a browser and save it from there.",
        code="empty",
    )


def _metadata(head: Element) -> dict[str, str]:
    tags = reversed(head.findall("meta"))
    return {(tag.get("name") or tag.get("property") or "").lower(): tag.get("content", "") for tag in tags}


def _keep_line_breaks(content: Element) -> None:
    for block in list(content.iter("pre")):
        for line_break in block.iter("br"):
            line_break.text = "\n"
        lines = text_without_line_numbers(etree.tostring(block, method="text", encoding="unicode", with_tail=False))
        block.clear(keep_tail=True)
        for line in lines.split("\n"):
            etree.SubElement(block, "br").tail = without_controls(line)


def _part_labels(content: Element, data: bytes) -> None:
    """Style sheets set numbers and the pieces of a heading apart, which would otherwise run into the next word."""
    spans = content.xpath(".//span[@class='num']") if b'class="num"' in data[:50_000] else []
    for heading in content.iter("h1"):
        spans += [span for span in heading.findall("span[@class]") if len(span.text or "") > 3]
        spans += [span for span in heading.findall("span") if not span.tail and line_of(span.getnext())[:2].istitle()]
    for span in spans:
        span.tail = without_controls(f" {span.tail or ''}")


def _title(content: Element, text: str, meta: dict[str, str], tab_title: str) -> str:
    """A site's own names for a page often name only the site, so they count only if the text bears them out."""
    heading = line_of(next(content.iter("h1"), None))
    if not heading and (outside := content.getroottree().find(".//h1")) is not None:
        unwrap(outside, *_INLINE)
        heading = line_of(outside)
    if find_title(heading) and heading.count(" ") > 4:
        return heading
    if title := meta.get("eli:title") or find_title(text):
        return title
    top = " ".join(text[:1500].split())
    for stated in (meta.get("dc.title", ""), meta.get("og:title", ""), tab_title):
        stated = max(re.split(r" [|–—-] ", stated), key=len).strip()
        if find_title(stated) or (stated.count(" ") > 1 and stated in top):
            return stated
    return heading if find_title(heading) or (heading.count(" ") > 2 and heading in top) else ""
