"""What a page's styles hide, strike out or raise."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from lxml import etree

from lexrubric.readers.formats.html.selectors import Selector, selector_of
from lexrubric.readers.formats.trees import Element, local_name

_LOOKS = {
    "hidden": re.compile(
        r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))|mso-hide\s*:\s*all"
    ),
    "struck": re.compile(r"(?i)text-decoration(?:-line)?\s*:[^;]*line-through"),
    "raised": re.compile(
        r"(?is)vertical-align\s*:\s*(?:super|[1-9][\d.]*(?:%|p[tx])|0?\.[2-9]\d*em)|mso-text-raise\s*:\s*[2-9]"
        r"|^(?=.*font-size)(?=.*vertical-align\s*:\s*(?:text-)?top)|^(?=.*:\s*relative).*(?<![\w-])top\s*:\s*-[\d.]"
    ),
}
# Sites also use these to lay out or fade in what is seen, so they count only in the style of a short element.
_UNSEEN = re.compile(
    r"(?is)(?<![\w-])(?:(?:opacity|font-size)\s*:\s*0(?:p[tx]|em)?\s*(?:[;!]|$)|(?:left|top|text-indent)\s*:\s*-\d{4})"
    r"|^(?=.*overflow\s*:\s*hidden).*(?<!line-)(?<!min-)(?<!border-)(?:height|width)\s*:\s*(?:0|[01]px)\s*(?:;|$)"
    r"|(?<![\w-])clip\s*:\s*rect\([01px, ]+\)"
    r"|^(?=.*:\s*(?:fixed|absolute)).*rotate\(\s*(?:-?[2-6]\d|3[0-3]\d)deg"  # a watermark
)
_MAY_MATTER = re.compile("none|hid|collapse|clip|through|vertical|raise|relative|opacity|size ?: ?0|: ?-\\d{4}|rotate")
_RAISABLE = ("span", "a", "font", "small", "i", "b", "em", "inline")
_SHOWN = re.compile(r"(?i)display\s*:\s*(?!none)\w|visibility\s*:\s*visible")
# A saved page seldom has its style sheets, but these names mean the same everywhere.
_USUAL_NAMES = {
    "hidden": ".hidden .d-none .sr-only .visually-hidden .visuallyhidden .screen-reader-text .watermark",
    "struck": ".strike .strikethrough .line-through .struck .deleted .msoDel .lbexDeleted",
    "raised": ".super .oj-super .superscript .sup .footnote-ref .footnote-reference .footnotereference .fnref .noteref",
}
_MARKS_OF_THE_PAPER = (
    "star-pagination page-label page-number pagenumber pagenum co_starPage SS_Pag_Show "
    "line-number linenumber lineNumber LineNumber line-num linenum lineno"
)
_USUAL_NAMES["struck"] += "".join(
    f" {tag}.{name}" for name in _MARKS_OF_THE_PAPER.split() for tag in ("span", "a", "td")
)
_MOST_RULES_A_NAME = 20
_SHOWN_ON_SOME_SCREENS = re.compile(r"\bd-\w\w-(?!none)|\w:(?:block|flex|inline|table|grid)")
_PANEL = re.compile(r"(?i)collaps|accordion|tab-?pane")
_HIDDEN = etree.XPath("descendant::*[@hidden != 'until-found'][@hidden != 'false']")
_LENGTH = etree.XPath("string-length(normalize-space())")
_LONGEST_ASIDE, _LONGEST_UNSEEN = 1000, 300  # characters

_Rules = dict[str, list[tuple[Selector, str]]]  # selectors with their looks, by a class or id that each one needs


class Styled(NamedTuple):
    hidden: list[Element]
    struck: list[Element]  # and page marks and line numbers
    raised: list[Element]


def style_sheets(root: Element) -> str:
    sheets = (sheet for sheet in root.iter("style") if sheet.get("media", "all") in ("all", "screen"))
    return "".join(sheet.text or "" for sheet in sheets)


def styled(content: Element, data: bytes, sheets: str) -> Styled:
    """`data` is the file, which shows more quickly than its tree that it lacks an attribute."""
    found: dict[str, list[Element]] = {look: [] for look in _LOOKS}
    found["hidden"] += [box for box in content.iter("dialog") if box.get("open") is None]
    found["hidden"] += _HIDDEN(content) if _may_have(data, b"hidden") else []
    looks_of = cache(_own_looks)
    for element, style in _having(content, "style", looks_of) if _may_have(data, b"style") else ():
        for look in looks_of(str(style)):
            if look != "unseen":
                found[look].append(element)
            elif not (len(element) and "font-size" in style) and _LENGTH(element) < _LONGEST_UNSEEN:
                found["hidden"].append(element)
    rules = _rules(sheets) if sheets else _usual_rules()
    for sign, attribute in ((".", "class"), ("#", "id")):
        names = {name[1:] for name in rules if name[0] == sign}
        for element, value in _having(content, attribute, partial(_has_any, names)) if names else ():
            candidates = (rule for name in value.split() for rule in rules.get(sign + name, ()))
            looks = {look for selector, look in candidates if selector.matches(element)}
            if _SHOWN.search(element.get("style", "")) or _SHOWN_ON_SOME_SCREENS.search(value):
                looks.discard("hidden")
            for look in looks:
                found[look].append(element)
    raised = (element for element in dict.fromkeys(found["raised"]) if local_name(element) in _RAISABLE)
    return Styled(_out_of_sight(found["hidden"], content), found["struck"], list(raised))


def _may_have(data: bytes, word: bytes) -> bool:
    """A page in capitals or in UTF-16 would not show the word as it is given."""
    return word in data or word.upper() in data or b"\0" in data[:100]


def _having(content: Element, attribute: str, matters: Callable[[str], object]) -> list[tuple[Element, str]]:
    """The elements whose value of an attribute matters. The values alone are far quicker to list, and seldom do."""
    path = f"descendant::*/@{attribute}"
    if not (wanted := set(filter(matters, set(content.xpath(path, smart_strings=False))))):
        return []
    return [(value.getparent(), value) for value in content.xpath(path) if value in wanted]


def _has_any(names: set[str], value: str) -> bool:
    return not names.isdisjoint(value.split())


def _looks(declarations: str) -> list[str]:
    if not _MAY_MATTER.search(declarations.lower()):
        return []
    return [look for look, pattern in _LOOKS.items() if pattern.search(declarations)]


def _own_looks(style: str) -> list[str]:
    return _looks(style) or (["unseen"] if _MAY_MATTER.search(style.lower()) and _UNSEEN.search(style) else [])


@cache
def _usual_rules() -> _Rules:
    return _by_name((name, look) for look, names in _USUAL_NAMES.items() for name in names.split())


def _rules(sheets: str) -> _Rules:
    """A class that any rule shows again is not taken as hidden."""
    stated: list[tuple[str, str]] = []
    shown, depth, selectors = set(), 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--", "", sheets)):
        if brace == "{":
            depth, selectors = depth + 1, text.rpartition(";")[2]
            continue
        if _SHOWN.search(text):
            shown.update(re.findall(r"[.#][\w-]+", selectors))
        elif depth == 1 and (looks := _looks(text)):  # a deeper rule is for print, or for some screens
            stated += [(selector.strip(), looks[0]) for selector in selectors.split(",")]
        depth = max(0, depth - 1)
    usual, own = _usual_rules(), _by_name(stated)
    return {
        name: [
            (selector, look)
            for selector, look in [*usual.get(name, ()), *own.get(name, ())[:_MOST_RULES_A_NAME]]
            if look != "hidden" or shown.isdisjoint(selector.names)
        ]
        for name in usual | own
    }


def _by_name(rules: Iterable[tuple[str, str]]) -> _Rules:
    by_name = defaultdict(list)
    for text, look in rules:
        if selector := selector_of(text):
            by_name[min(selector.names)].append((selector, look))  # "#" and "." sort before any tag
    return dict(by_name)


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
