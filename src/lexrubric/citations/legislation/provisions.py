"""Sections and articles: "ss 12(1) and 14", "Article 267", "Art. 8 Abs. 1", "7 §"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexrubric.citations.spans import Span

# The word before the number, and how a headnote prints it.
_WORDS = {
    "s": "sections? secs? ss? u/s sub-?sections? subss?",
    "art": "articles? arts? artikel artikeln articol[oi] artt artículos? artigos? artykuł čl",
    "r": "rules? rr?",
    "reg": "regulations? regs?",
    "O": "order o",
    "§": "§§?",
    "para": "paragraphs? subparagraphs?",
    "par": "paragraphes? alinéas?",
}
# Canada and Australia call a provision after its smallest part: "paragraph 97(1)(b)" is in section 97.
_WHOLES = {"para": "s", "par": "art"}
_WORD = re.compile(
    r"(?i)(?<![\w.])(?<!['’](?=s))(?:"
    + "|".join(f"({'|'.join(words.split())})" for words in _WORDS.values())
    + r")\.?\s?$"
)
_ITEM = (
    r"(?:[LRD]\.? ?)?\d{1,4}(?:[-:.]\d{1,4}){0,3}(?:-?[A-Z]{1,3}\b|[a-z]\b| ?(?:bis|ter|quater)\b)?"
    r"(?:/\d\d?(?=,| de la | du ))?(?![\d/])(?: ?\((?:\d{1,3}[A-Z]?|[a-z]{1,4})\)){0,4}(?:(?<=\))[a-z]\))?"
    r"(?:,? (?:r|R|[Rr]ule|Abs|al|alinéa|cpv|comma|paragraph|paragraphe|paragrafo|apartado|lid|ust|odst|"
    r"§|n|lett|lettera|Satz|Ziff|ch|Nr|lit|let|Bst)"
    r"\.? (?:\d{1,3}|[a-z])(?:er|bis)?\b(?:\(\w{1,3}\))*(?:\)(?=, d))?)*"
)
_FIRST = re.compile(r"[1-9](?:(?<![\w/(,-].)(?<!\d\..)|(?<=\b[sSr].)|(?<=\bss.))")  # also "s16"
_ONE = re.compile(_ITEM)
_FURTHER = re.compile(rf"(?:, ?| ?(?:,? and|or|&|und|et|e|y|en|to) )(?!(?:19|20)\d\d\b)({_ITEM})")
_LAST_PART = re.compile(r"(?P<rest>.* (?!r |R)[^\W\d]+\.? )(?P<number>\d)(?:er|bis)?")
_SMALL_NUMBER = re.compile(r"\d(?!\d|\w?,? (?:Abs|al|cpv|comma|para|n\.))")
_FRENCH_PART = re.compile(r"(?:le|es|t\.) [LRD]\. $")  # "article L. 1234-5"
_NORDIC = re.compile(r"\s?[a-z]?\s§(?::\w+)?")


class Provisions(NamedTuple):
    span: Span
    names: tuple[str, ...]


def find_provisions(text: str) -> Iterator[Provisions]:
    """Numbers are rarer than the words that can stand before them, so the search starts from the numbers."""
    end, has_nordic = 0, "§" in text
    for digit in _FIRST.finditer(text):
        at = digit.start()
        if at < end:
            continue
        if text[at - 2 : at] == ". " and _FRENCH_PART.search(text, max(at - 6, 0), at):
            at -= 3
        before = text[at - 16 : at] if at > 16 else text[:at]
        word = _label(before[before.rfind(" ", 0, -1) + 1 :])
        if not (word or has_nordic) or not (first := _ONE.match(text, at)):
            continue
        if not word:
            if sign := _NORDIC.match(text, first.end()):
                yield Provisions(Span(at, end := sign.end()), (f"{first[0]} §",))
            continue
        items, end = [first[0]], first.end()
        while further := _FURTHER.match(text, end):
            items.append(_in_full(further[1], items[-1]))
            end = further.end()
        label, length = word
        is_whole = "(" in first[0] and (label not in _WHOLES or text.startswith((" of the", " de l", " du "), end))
        if not is_whole and text[at - length : at].lower().startswith(("sub", "par", "ali")):
            end = first.end()
            continue
        label = _WHOLES.get(label, label)
        if label == "reg" and len(first[0]) == 4 and first[0].isdigit():
            continue  # the year of a title, as in "Regulations 1997"
        yield Provisions(Span(at - length, end), tuple(f"{label} {_tidy(item)}" for item in items))


def _in_full(item: str, previous: str) -> str:
    """In "Art. 42 Abs. 1 und 2", the last number is a paragraph too."""
    part, own = _LAST_PART.fullmatch(previous), _SMALL_NUMBER.match(item)
    return part["rest"] + item if part and own and int(part["number"]) <= int(own[0]) else item


@lru_cache(maxsize=4096)
def _label(word: str) -> tuple[str, int] | None:
    """How a headnote prints the word before a number, and its length, if it names a provision."""
    found = _WORD.search(word)
    return (list(_WORDS)[(found.lastindex or 1) - 1], len(found[0])) if found else None


@lru_cache(maxsize=4096)
def _tidy(item: str) -> str:
    item = item if "(" in item else item.removesuffix(")")
    return re.sub(r",? [Rr]ule\.? ", " r ", " ".join(item.split()).replace(" (", "("))
