"""The sentence around a place in a judgment."""

import re

from lexrubric.citations.spans import Span
from lexrubric.document import Evidence

LONGEST = 900  # characters of a passage; a longer one would not be read

_ABBREVIATIONS = frozenset(
    "no nos rs mr mrs ms dr st co smt art arts artt sec ss vs abs al fr nr ziff vgl cf pvt cr crl viz para paras "
    "cl ors anr ltd resp bzw mm pag lit let ch consid reg sch".split()
)
_MONTH = r"(?:Januar|Februar|März|April|Mai|Ju[nl]i|August|September|Oktober|November|Dezember) \d"  # "14. Mai 2019"
_STOP = re.compile(
    rf"[.?!\n](?:(?<=\n)\s*|[”\"’)\]]{{0,2}}(?P<space> +|(?<=[a-z].)(?=For |The |We |In ))"
    rf"(?=[“\"‘(\[]?[A-ZÀ-ÞĀ-ŽА-Я])(?!{_MONTH}))"
)
_LAST_WORD = re.compile(r"\w{0,7}$")
_UNFINISHED = (",", " the", " of", " and", " to", " in", " e", " et", " und", " y", "\n—")
_NUMBERING = re.compile(r"(?:\s*(?:\[?\d{1,3}(?:\.\d{1,2}){0,2}[.)\]]?(?=\s|[A-Z][a-z])|[A-Z]\.-|[—–-](?=\s)))?\s*")
_WORD = re.compile(r"[^\W\d_]{2}")


def sentence_at(text: str, at: int) -> Span:
    """Without its paragraph's number."""
    earliest, latest = max(at - LONGEST, 0), min(at + 2 * LONGEST, len(text))
    before = reversed([stop for stop in _STOP.finditer(text, earliest, at + 15) if stop.end() <= at])
    start = next((stop.end() for stop in before if _is_end(text, stop)), earliest)
    if numbering := _NUMBERING.match(text, start):
        start = min(numbering.end(), at)
    after = (stop for stop in _STOP.finditer(text, at + 1, latest) if _is_end(text, stop))
    end = next((stop.start(stop.lastgroup or 0) for stop in after), latest)
    return Span(start, start + len(text[start:end].rstrip()))


def _is_end(text: str, stop: re.Match[str]) -> bool:
    before = text[max(stop.start() - 7, 0) : stop.start()].rstrip()
    if stop[0][0] == "\n":  # a line that was merely wrapped ends in a small word, or the next starts in lower case
        following = text[stop.end() : stop.end() + 2]
        is_wrapped = before.endswith(_UNFINISHED) or (following.isalpha() and following.islower())
        return before.endswith((".", ";", ":")) or not is_wrapped
    word = "".join(_LAST_WORD.findall(before))
    return stop[0][0] != "." or not (word.lower() in _ABBREVIATIONS or (len(word) == 1 and word.isalpha()))


def sentence_after(text: str, at: int) -> Span | None:
    """The next one that has words, which leaves out a number on a line of its own."""
    return sentence_at(text, word.start()) if (word := _WORD.search(text, at, at + 60)) else None


def is_quoted(text: str, at: int) -> bool:
    """Whether a quotation is open in this paragraph."""
    before = text[max(text.rfind("\n", 0, at), at - 1500, 0) : at]
    last = before.rfind('"')  # a straight mark opens where a space is before it and none after
    opens = last >= 0 and not before[last - 1 : last].strip("( \n") and bool(before[last + 1 : last + 2].strip())
    return opens or before.count("“") > before.count("”")


def as_passage(text: str, span: Span | None) -> Evidence | None:
    return Evidence("text", span.start, span.end, text[span.start : span.end]) if span else None
