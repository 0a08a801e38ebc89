"""Finding the legal text in a page of any site, among its menus, banners and footers."""

import re
from functools import lru_cache

from lxml import etree

from lexrubric.readers.formats.html.listings import refuse_listing
from lexrubric.readers.formats.trees import Element

_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "menubar", "toolbar"}
_FURNITURE_NAME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|navi|menu|mainmenu|breadcrumbs?|side-?bar|toolbar|banner|cookies?|share|"
    r"social|skip|skiplinks?|sr-only|visually-hidden|modal|search|pagination|footer|masthead|hide-accessible|"
    r"(?:site|page|top)[_-]*header|lang(?:uage)?s?-(?:switch\w*|select\w*|list))(?:$|[\s_-])|^header$"
)
_LONGEST_NOTICE = 2000  # characters
_MAIN_SHARE = 0.25  # of the page's text; some sites mark a banner as their main part
_BOX_LINKS = 0.5  # the share of its text that is links, above which a box with a menu's name is one
_LIST_LINKS = 0.85  # the same for a list with no such name
_BOXES = ("div", "ul", "header", "footer", "aside", "section", "form", "h1", "h2", "table")
_MAIN = etree.XPath("//main | //div[@role='main']")
_LINKS = etree.XPath(".//a[@href]")


def main_content(root: Element) -> Element:
    """The part of the page that holds its text, with the furniture inside it emptied. A list of acts is refused."""
    length = _length(root)
    content = root
    for candidate in _MAIN(root):
        if _length(candidate) > _MAIN_SHARE * length and content is root:
            content = candidate
    if content is not root:
        length = _length(content)
    for box in [box for box in content.iterdescendants(*_BOXES) if _looks_like_furniture(box, content is root)]:
        # A name such as "has-sidebar" may be on a box that holds the law, so a long box goes only if it is links.
        is_short = _length(box) < min(length / 2, _LONGEST_NOTICE)
        if is_short or (_is_mostly_links(box, _BOX_LINKS) and not _holds_results(box)):
            box.clear(keep_tail=True)
    refuse_listing(content)
    for box in [box for box in content.iterdescendants("ul") if _is_mostly_links(box, _LIST_LINKS)]:
        box.clear(keep_tail=True)
    return content


def _looks_like_furniture(box: Element, whole_page: bool) -> bool:
    tag, get = box.tag, box.get
    if tag in ("header", "footer", "aside") and whole_page:
        # Inside an article, these hold its title and its footnotes.
        return next(box.iterancestors("article", "section"), None) is None and not _heads_the_text(box)
    # LibreOffice marks a page's header and footer with a title.
    if _is_furniture_name(get("class")) or get("role") in _FURNITURE_ROLES or get("title") in ("header", "footer"):
        return True
    # An id may be made from a heading, as in "powers-of-search".
    return tag in ("div", "ul", "form", "table") and _is_furniture_name(id := get("id")) and id.count("-") < 2


def _holds_results(box: Element) -> bool:
    """A box named "search-results" is what its page is about."""
    return "result" in f"{box.get('class')} {box.get('id')}".lower()


def _heads_the_text(header: Element) -> bool:
    return header.tag == "header" and header.find(".//h1") is not None and not _LINKS(header)


@lru_cache(maxsize=4096)
def _is_furniture_name(name: str | None) -> bool:
    return name is not None and bool(_FURNITURE_NAME.search(name.lower()))


def _is_mostly_links(box: Element, share: float) -> bool:
    links = _LINKS(box)
    return len(links) > 1 and sum(map(_length, links)) > share * _length(box)


_LENGTH = etree.XPath("string-length(normalize-space())")


def _length(element: Element) -> float:
    return _LENGTH(element)
