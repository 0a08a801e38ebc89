"""What a page's styles hide, strike out or raise. Only rules that name one class or id are followed."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lxml import etree

from lexrubric.readers.formats.trees import Element

_LOOKS = {
    "hidden": re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)|mso-hide\s*:\s*all"),
    "struck": re.compile(r"(?i)text-decoration(?:-line)?\s*:[^;]*line-through"),
    "raised": re.compile(r"(?i)vertical-align\s*:\s*super"),
}
_SHOWN = re.compile(r"(?i)display\s*:\s*(?!none)\w|visibility\s*:\s*visible")
# A saved page seldom has its style sheets, but these names mean the same everywhere.
_USUAL_NAMES = {
    **dict.fromkeys([".hidden", ".d-none"], "hidden"),
    **dict.fromkeys([".strike", ".strikethrough", ".line-through", ".struck", ".deleted", ".lbexDeleted"], "struck"),
    **dict.fromkeys([".super", ".oj-super", ".superscript", ".sup"], "raised"),
}
_PAGE_MARKS = "star-pagination page-label page-number pagenumber pagenum co_starPage SS_Pag_Show".split()
_USUAL_NAMES |= {f"{tag}.{name}": "struck" for name in _PAGE_MARKS for tag in ("span", "a")}
_SHOWN_ON_SOME_SCREENS = re.compile(r"\bd-\w\w-(?!none)|\w:(?:block|flex|inline|table|grid)")
_PANEL = re.compile(r"(?i)collaps|accordion|tab-?pane")
_HIDDEN = etree.XPath("descendant::*[@hidden != 'until-found'][@hidden != 'false']")
_LENGTH = etree.XPath("string-length(normalize-space())")
_LONGEST_ASIDE = 1000  # characters


class Styled(NamedTuple):
    hidden: list[Element]
    struck: list[Element]  # and the page marks of law reports
    raised: list[Element]


def style_sheets(root: Element) -> str:
    sheets = (sheet for sheet in root.iter("style") if sheet.get("media", "all") in ("all", "screen"))
    return "".join(sheet.text or "" for sheet in sheets)


def styled(content: Element, sheets: str) -> Styled:
    found: dict[str, list[Element]] = {look: [] for look in _LOOKS}
    found["hidden"] += _HIDDEN(content)
    for element, style in _having(content, "style", _looks):
        for look in _looks(style):
            found[look].append(element)
    rules = {name: look for name, look in (_USUAL_NAMES | _rules(sheets)).items() if look}
    for sign, attribute in ((".", "class"), ("#", "id")):
        names = {name.partition(sign)[2] for name in rules if sign in name}
        has_rule = partial(_has_any, names)
        for element, value in _having(content, attribute, has_rule) if names else ():
            looks = {rules.get(f"{tag}{sign}{name}") for name in value.split() for tag in ("", element.tag)}
            if _SHOWN.search(element.get("style", "")) or _SHOWN_ON_SOME_SCREENS.search(value):
                looks.discard("hidden")
            for look in filter(None, looks):
                found[look].append(element)
    return Styled(_out_of_sight(found["hidden"], content), found["struck"], list(dict.fromkeys(found["raised"])))


def _having(content: Element, attribute: str, matters: Callable[[str], object]) -> list[tuple[Element, str]]:
    """The elements whose value of an attribute matters. The values alone are far quicker to list, and seldom do."""
    path = f"descendant::*/@{attribute}"
    if not (wanted := set(filter(matters, set(content.xpath(path, smart_strings=False))))):
        return []
    return [(value.getparent(), value) for value in content.xpath(path) if value in wanted]


def _has_any(names: set[str], value: str) -> bool:
    return not names.isdisjoint(value.split())


def _looks(declarations: str) -> list[str]:
    return [look for look, pattern in _LOOKS.items() if pattern.search(declarations)]


def _rules(sheets: str) -> dict[str, str | None]:
    """The look that each simple selector gives. A class that any rule shows again is not taken as hidden."""
    rules: dict[str, str | None] = {}
    shown, depth, selectors = set(), 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--", "", sheets)):
        if brace == "{":
            depth, selectors = depth + 1, text.rpartition(";")[2]
            continue
        if _SHOWN.search(text):
            shown.update(re.findall(r"[.#][\w-]+", selectors))
        elif depth == 1 and (looks := _looks(text)):  # a deeper rule is for print, or for some screens
            simple = (name for name in map(str.strip, selectors.split(",")) if re.fullmatch(r"\w*[.#][\w-]+", name))
            rules |= dict.fromkeys(simple, looks[0])
        depth = max(0, depth - 1)
    return {
        name: None if look == "hidden" and re.sub(r"^\w+", "", name) in shown else look for name, look in rules.items()
    }


def _out_of_sight(hidden: list[Element], content: Element) -> list[Element]:
    """Of hidden elements, those that are not the law itself, folded away until a click or a script shows it."""
    alike = defaultdict(list)
    for element in dict.fromkeys(hidden):
        if element.get("role") != "tabpanel" and not _PANEL.search(element.get("class", "")):
            alike[element.tag, element.get("class")].append(element)
    whole = _LENGTH(content) if alike else 0
    gone = []
    for elements in alike.values():
        length = sum(map(_LENGTH, elements))
        is_the_law = length > max(whole / 2, min(_LONGEST_ASIDE, 0.95 * whole))
        gone += [] if is_the_law and elements[0].tag != "span" else elements
    return gone
