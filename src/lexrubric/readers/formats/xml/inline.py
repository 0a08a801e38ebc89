"""What legal XML of many vocabularies does inside a sentence: spelling characters, striking out and raising."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html.entities import html5
from itertools import pairwise

from lxml import etree

from lexrubric.readers.formats.fields import without_markup
from lexrubric.readers.formats.html.styles import styled
from lexrubric.readers.formats.trees import Element, local_name, mark_raised, remove, unwrap, without_controls

# Each of these may be the name of an element, or the value of an attribute, as in <hi rend="sup">.
_RAISING = {"sup", "su", "super", "superior", "superscript", "hoch", "hochgestellt", "apice", "exposant"}
_RAISING |= {"noteref", "fnref", "fnr", "footnoteref", "nootref"}
_STRIKING = {"del", "deleted", "deletion", "deletedtext", "deleted-phrase", "line-through", "durchgestrichen"}
_STRIKING |= {"strike", "strikeout", "strikethrough", "struck", "barrato", "tachado", "doorgehaald"}
_OF_THE_PAPER = re.compile(r"(?:page|line)[-_]?(?:number|num|no|nr|mark)|star[-_]?pag\w+|watermark")
_PAGES = ("page", "pg", "seite", "pagina")
_PUNCTUATION = {
    **{"odq": "“", "cdq": "”", "osq": "‘", "csq": "’", "ldquo": "“", "rdquo": "”", "lsquo": "‘", "rsquo": "’"},
    **{"emdash": "—", "mdash": "—", "endash": "–", "ndash": "–", "minus": "−", "hellip": "…", "ellipsis": "…"},
    **{"euro": "€", "pound": "£", "bull": "•", "bullet": "•", "deg": "°", "degree": "°", "times": "×"},
    **{
        "apos": "'",
        "quot": '"',
        "amp": "&",
        "laquo": "«",
        "raquo": "»",
        "hyphen": "-",
        "gdash": "-",
        "half": "½",
        "frac12": "½",
    },
    **dict.fromkeys("nbsp nonbreakingspace thinspace emspace enspace space tab dotpadding nl".split(), " "),
    **dict.fromkeys(("shy", "softhyphen"), "\xad"),
}
_NAMING_ATTRIBUTES = ("Name", "name", "ref")
_CODE_ATTRIBUTES = ("ch", "code", "CODE", "unicode")
_ESCAPED_HTML = etree.XPath("//text()[contains(., '</') or contains(., '<br') or contains(., '&nbsp;')]")
_REMOVED = {b"removed": etree.XPath("//*[@status = 'removed']"), b"changed=": etree.XPath("//*[@changed = 'deleted']")}
_SPELLED = "spelled"


def settle_inline(root: Element, data: bytes, tags: Iterable[str], inline_tags: Sequence[str]) -> None:
    """Drop what is struck out or hidden, mark what is raised, and turn into text what stands for text.

    Searching the tree is slow, so each search is made only if `data`, the file, has what it looks for.
    """
    looks = styled(root, data, "")
    gone, raised = looks.hidden + looks.struck, looks.raised
    for word, search in _REMOVED.items():
        gone += search(root) if word in data else ()
    for tag in tags:
        name = tag.rpartition("}")[2]
        if name.lower() in _STRIKING or _OF_THE_PAPER.fullmatch(name.lower()):
            gone += root.iter(tag)
        elif name == "s":  # which elsewhere marks each sentence, and then has no text beside it
            gone += filter(_stands_amid_words, root.iter(tag))
        elif name.lower() in _PAGES:
            gone += _page_marks(list(root.iter(tag)))
        elif name.lower() in _RAISING:
            raised += root.iter(tag)
        elif name in ("lb", "eol", "eop"):
            _settle_line_ends(root.iter(tag))
        elif _character(name) or name.lower() in ("character", "char", "unicode", "entity"):
            for element in list(root.iter(tag)):
                _spell(element)
    for element in root.iter(*inline_tags) if inline_tags else ():
        if values := [value.lower() for value in element.values()]:
            if not _STRIKING.isdisjoint(values):
                gone.append(element)
            elif not _RAISING.isdisjoint(values):
                raised.append(element)
    for text in _ESCAPED_HTML(root) if _may_hold_html(data) else ():
        if text.is_text and not len(holder := text.getparent()):
            lines, holder.text = without_markup(holder.text).split("\n"), None
            for line in lines:
                etree.SubElement(holder, "p").text = without_controls(line)
    mark_raised(element for element in dict.fromkeys(raised) if element.text or len(element))
    remove(root, gone)
    unwrap(root, _SPELLED)


def _settle_line_ends(ends: Iterable[Element]) -> None:
    """The end of a printed line or page is a space, unless it falls inside a word."""
    for end in list(ends):
        before, where = (end.getparent(), "text") if end.getprevious() is None else (end.getprevious(), "tail")
        start = getattr(before, where) or ""
        is_hyphenated = start.endswith("-") and start[-2:-1].islower() and (end.tail or "").lstrip()[:1].islower()
        if is_hyphenated:
            setattr(before, where, start[:-1])
            end.tail = end.tail.lstrip()
        is_inside = is_hyphenated or end.get("breakWith") or end.get("breakAt") or end.get("break") == "no"
        end.tag, end.text = _SPELLED, "" if is_inside else " "


def _may_hold_html(data: bytes) -> bool:
    return b"[CDATA[" in data or (b"&" in data and bool(re.search(rb"&(?:(?:lt|#60|#x3[Cc]);(?:/|br)|amp;nbsp)", data)))


def _stands_amid_words(element: Element) -> bool:
    before = "" if (parent := element.getparent()) is None else parent.text
    return any(re.search(r"\w", text or "") for text in (before, element.tail))


def _page_marks(pages: list[Element]) -> list[Element]:
    """Pages that count up are the report's own. Others are cited, or hold the text of a page."""
    numbers = [
        int(text) for page in pages if not len(page) and (text := (page.text or "").strip("*[] ")[:9]).isdecimal()
    ]
    in_step = sum(after == before + 1 for before, after in pairwise(numbers))
    return pages if len(numbers) == len(pages) and 2 * in_step >= len(pages) else []


def _spell(element: Element) -> None:
    """Such as <eacute/>, <afada/> in Ireland's acts, <Character Name="EmDash"/> and <unicode ch="00e1"/>."""
    if element.text or len(element):
        return
    names = filter(None, [local_name(element), *map(element.get, _NAMING_ATTRIBUTES)])
    code = next(filter(None, map(element.get, _CODE_ATTRIBUTES)), "")
    numbered = chr(int(code, 16 if len(code) == 4 else 10)) if re.fullmatch("[0-9A-Fa-f]{4}|[0-9]{2,3}", code) else " "
    character = next(filter(None, map(_character, names)), numbered)
    element.tag, element.text = _SPELLED, character if character.isprintable() or character == "\xad" else " "


def _character(name: str) -> str | None:
    if re.fullmatch("[AEIOUaeiou]fada", name):
        return unicodedata.normalize("NFC", f"{name[0]}\u0301")
    # Of HTML's names only those of Latin letters: others, such as "sect" and "part", also name parts of an act.
    if "À" <= (letter := html5.get(f"{name.replace('-', '')};", "")) <= "ž" and letter.isalpha():
        return letter
    return _PUNCTUATION.get(name.lower())
