"""HTML: every generation of EUR-Lex, saved portal pages, and national sites."""

import re

from lxml import etree

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.formats import eurlex_pages
from lexrubric.readers.formats.error_pages import refuse_error_page
from lexrubric.readers.formats.page_furniture import main_content
from lexrubric.readers.formats.trees import Element, drop, html_tree, line_of, text_of, unwrap, without_controls
from lexrubric.readers.metadata.dates import stated_date
from lexrubric.readers.metadata.identifiers import identifier_in
from lexrubric.readers.metadata.title import find_title

# Not the head as a whole: the parser knows no HTML5 elements, and leaves those in it if it was never closed.
_NEVER_TEXT = (
    *("title", "script", "style", "noscript", "template", "xml"),
    *("svg", "iframe", "nav", "button", "select", "del"),
)
_INLINE = (
    *("span", "a", "b", "i", "u", "em", "strong", "sup", "sub", "font", "small", "big", "abbr", "acronym", "cite"),
    *("q", "code", "tt", "ins", "mark", "time", "var", "dfn", "bdi", "wbr", "nobr", "img", "o:p", "s", "strike"),
    *("samp", "kbd", "data", "bdo"),
)


def parse_html(data: bytes) -> Document:
    if (root := html_tree(data)) is None:
        raise _no_text()
    head = root.find("head")
    meta = {} if head is None else _metadata(head)
    tab_title = "" if head is None else " ".join((head.findtext("title") or "").split())
    act = eurlex_pages.act_in(root, data, tab_title, meta)
    if on_eurlex := act is not None:
        drop(content := act, "title", "script", "style", "noscript", "button")
    else:
        drop(root, *_NEVER_TEXT)
        content = main_content(root)
    _keep_line_breaks(content)
    _part_labels(content, data)
    unwrap(content, *_INLINE)
    title = (eurlex_pages.marked_title(content) if on_eurlex else "") or eurlex_pages.stated_title(meta)
    text = eurlex_pages.without_markers(text_of(content))
    if not (text and title):
        refuse_error_page(tab_title, text)
    if not text:
        raise _no_text()
    title = title or _title(content, text, meta, tab_title)
    names = [meta.get(name, "") for name in ("wt.z_docid", "dc.identifier", "eli:id_local")]
    identifier = identifier_in(*names, tab_title) or eurlex_pages.case_number(data)
    return Document(text, title, date=stated_date(meta.get("eli:date_document")), identifier=identifier)


def parse_mhtml(data: bytes) -> Document:
    """A page that a browser saved as a single file."""
    import email

    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return parse_html(page)
    raise _no_text()


def _no_text() -> InputError:
    return InputError("a web page with no text: it may need JavaScript. Open it in a browser and save it from there.")


def _metadata(head: Element) -> dict[str, str]:
    tags = reversed(head.findall("meta"))
    return {(tag.get("name") or tag.get("property") or "").lower(): tag.get("content", "") for tag in tags}


def _keep_line_breaks(content: Element) -> None:
    for block in list(content.iter("pre")):
        lines = "".join(block.itertext()).split("\n")
        block.clear(keep_tail=True)
        for line in lines:
            etree.SubElement(block, "br").tail = without_controls(line)


def _part_labels(content: Element, data: bytes) -> None:
    """Style sheets set numbers and the pieces of a heading apart, which would otherwise run into the next word."""
    spans = content.xpath(".//span[@class='num']") if b'class="num"' in data[:50_000] else []
    for heading in content.iter("h1"):
        spans += [span for span in heading.findall("span[@class]") if len(span.text or "") > 3]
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
