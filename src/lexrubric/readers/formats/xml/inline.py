"""What legal XML of many vocabularies does inside a sentence: spelling characters, striking out and raising."""

import re
import unicodedata
from collections.abc import Iterable
from html.entities import name2codepoint

from lxml import etree

from lexrubric.readers.formats.fields import without_markup
from lexrubric.readers.formats.html.styles import styled
from lexrubric.readers.formats.trees import Element, local_name, mark_raised, remove, unwrap, without_controls

_RAISING = {"sup", "super", "superior", "superscript", "hoch", "apice"}
_STRIKING = {"del", "deleted", "deletion", "strike", "strikeout", "strikethrough", "deleted-phrase", "page-number"}
_PUNCTUATION = {
    **{"odq": "“", "cdq": "”", "osq": "‘", "csq": "’", "ldquo": "“", "rdquo": "”", "lsquo": "‘", "rsquo": "’"},
    **{"emdash": "—", "mdash": "—", "endash": "–", "ndash": "–", "minus": "−", "hellip": "…", "ellipsis": "…"},
    **{"euro": "€", "pound": "£", "bull": "•", "bullet": "•", "deg": "°", "degree": "°", "times": "×"},
    **dict.fromkeys("nbsp nonbreakingspace thinspace emspace enspace space tab dotpadding lb nl".split(), " "),
}
_NAMING_ATTRIBUTES = ("Name", "name")
_CODE_ATTRIBUTES = ("ch", "code", "CODE", "unicode")
_ESCAPED_HTML = etree.XPath("//text()[contains(., '</') or contains(., '<br') or contains(., '&nbsp;')]")
_REMOVED = etree.XPath("//@status[. = 'removed']/.. | //@changed[. = 'deleted']/..")
_SPELLED = "spelled"


def settle_inline(root: Element, tags: Iterable[str]) -> None:
    """Drop what is struck out or hidden, mark what is raised, and turn into text what stands for text."""
    looks = styled(root, "")
    gone, raised = [*looks.hidden, *looks.struck, *_REMOVED(root)], looks.raised
    for tag in tags:
        name = tag.rpartition("}")[2]
        if name.lower() in _STRIKING:
            gone += root.iter(tag)
        elif name.lower() in _RAISING:
            raised += root.iter(tag)
        elif _character(name) or name.lower() in ("character", "char", "unicode"):
            for element in list(root.iter(tag)):
                _spell(element)
    for text in _ESCAPED_HTML(root):
        if text.is_text and not len(holder := text.getparent()):
            lines, holder.text = without_markup(holder.text).split("\n"), None
            for line in lines:
                etree.SubElement(holder, "p").text = without_controls(line)
    mark_raised(dict.fromkeys(raised))
    remove(root, gone)
    unwrap(root, _SPELLED)


def _spell(element: Element) -> None:
    """Such as <eacute/>, <afada/> in Ireland's acts, <Character Name="EmDash"/> and <unicode ch="00e1"/>."""
    if element.text or len(element):
        return
    names = filter(None, [local_name(element), *map(element.get, _NAMING_ATTRIBUTES)])
    code = next(filter(None, map(element.get, _CODE_ATTRIBUTES)), "")
    numbered = chr(int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{4}", code) else " "
    character = next(filter(None, map(_character, names)), numbered)
    element.tag, element.text = _SPELLED, character if character.isprintable() else " "


def _character(name: str) -> str | None:
    if re.fullmatch("[AEIOUaeiou]fada", name):
        return unicodedata.normalize("NFC", f"{name[0]}\u0301")
    # Of HTML's names only those of Latin letters: others, such as "sect" and "part", also name parts of an act.
    if "À" <= (letter := chr(name2codepoint.get(name, 0))) <= "ž" and letter.isalpha():
        return letter
    return _PUNCTUATION.get(name.lower())
