"""Citations of the European courts, and of national courts on the continent."""

import re
from collections.abc import Iterator

from lexrubric.citations.spans import Span

_ECLI = re.compile(
    r"[EC](?<![\w:].)(?:CLI:[A-Z]{2}:[A-Z0-9]{1,7}|U:[CTF]|E:ECHR):\d{4}:[A-Z0-9](?:[A-Z0-9.]{0,23}[A-Z0-9])?"
)
# The patterns start at the slash, which is rare, and look back from there.
_SLASH = re.compile(r"/(?<=\d.)(?:\d{4}|\d\d)(?![\d/])")
_BEFORE_SLASH = re.compile(
    r"(?:(?P<union>\b[CTF] ?[-‑–] ?\d{1,4})"
    r"|(?P<swiss>\b\d{1,2}[A-Z][_.]\d{1,4})"
    r"|(?P<german>\b(?:[12] Bv[A-Z]|[IVX]{1,4} Z[RB]|\d StR|\d{1,2} A[ZB]R) \d{1,4})"
    r"|\b(?:Cases?|[Aa]ffaires?|[Cc]aus[ae]|Rechtssachen?|[Aa]suntos?|[Zz]aak) (?P<early_union>\d{1,3})"
    r"|(?:\(dec\.\)|\[GC\]|[a-z)]), nos?\.\s(?P<strasbourg>\d{3,5})"
    r"|[Aa]pp(?:lication)?\.? [Nn]os?\.?\s(?P<application>\d{3,5}))$"
)
_EARLY = re.compile(r"\b\d{1,3}$")
_THEN_ECLI = re.compile(r"(?: \w+ \d+/\d\d)? ?, (?:ECLI:)?EU:")
_APPEAL = re.compile(r" (?:PPU|P(?:\(R\))?|RX?)\b(?![.'’]\s?[A-Z])")
_SWISS = re.compile(r"[BAD](?<!\w.)(?:GE|TF)\s\d{2,3}\s(?:I[ab]|I{1,3}|IV|V)\s\d{1,4}")
_SWISS_FURTHER = re.compile(r"[^;()\n]{0,60}; (\d{2,3}\s(?:I[ab]|I{1,3}|IV|V)\s\d{1,4})")
# Each is looked for only in a text that has its first item.
_NATIONAL = (
    ("KKO", re.compile(r"KKO[ :]\d{4}[: -](?:II[: -])?\d{1,4}")),
    ("KHO", re.compile(r"KHO[ :](?:\d{4}:\d{1,4}|\d{1,2}\.\d{1,2}\.\d{4} (?:taltio|T) ?\d+)")),
    ("NJA", re.compile(r"NJA \d{4} s\. ?\d{1,4}")),
    ("NJ ", re.compile(r"NJ \d{4}[,/] ?\d{1,4}")),
    ("STC ", re.compile(r"STC \d{1,4}/\d{4}")),
    ("STS ", re.compile(r"STS \d{1,4}/\d{4}")),
    ("GE ", re.compile(r"B(?:VerfG|VerwG|AG|SG)E \d{1,3}, \d{1,4}")),
    ("BGH", re.compile(r"BGH(?:Z|St) \d{1,3}, \d{1,4}")),
    ("n°", re.compile(r"n° ?\d\d-\d\d\.\d{3}\b")),
    ("n°", re.compile(r"n° ?\d{2,4}-[\d/]+ (?:QPC|DC)\b")),
    ("RG ", re.compile(r"RG [CDFPS]\.\d\d\.\d{4}\.[FN]")),
    ("Cass", re.compile(r"Cass\.(?:,? (?:civ|pen|[Ss]ez|[Uu]n|lav|[IVX]+)\.?){0,3},? n\. ?\d{1,5}(?:/| del )\d{4}")),
)
# In France and Belgium a bare number is a case's only after the court's name.
_AFTER_COURT = re.compile(
    r"(?:CE(?<!\w..)(?<!/..)\b|C\.E\.|CEDH|CAA\b|Conseil d[’'][ÉE]tat,|C\. const\.|Cour constitutionnelle,)"
    r"[^;()\n]{0,100}?(n° ?(?:\d{5,6}(?![/\d])|\d{2,3}\.\d{3}|\d\d[A-Z]{2}\d{5}|\d{1,3}/\d{4}|\d{4,5}/\d\d))\b"
)
_OF_AN_ACT = re.compile(r"(?i)(?:loi|décret|règlement|directive|ordonnance|arrêté)\b[^,]{0,30}n°[^°]*$")


def citations(text: str) -> Iterator[Span]:
    if "EU:" in text or "ECLI:" in text or "ECHR:" in text:
        yield from (Span(*found.span()) for found in _ECLI.finditer(text))
    for slash in _SLASH.finditer(text):
        if number := _BEFORE_SLASH.search(text, max(slash.start() - 24, 0), slash.start()):
            appeal = _APPEAL.match(text, slash.end()) if number["union"] else None
            if not (number["union"] and len(slash[0]) > 3):  # the Union's courts give the year in two digits
                yield Span(number.start(number.lastgroup or 0), (appeal or slash).end())
        elif _THEN_ECLI.match(text, slash.end()) and (number := _EARLY.search(text, slash.start() - 4, slash.start())):
            yield Span(number.start(), slash.end())
    if "BGE" in text or "ATF" in text or "DTF" in text:
        yield from _swiss(text)


def national_citations(text: str) -> Iterator[Span]:
    for sign, pattern in _NATIONAL:
        if sign in text:
            yield from (Span(*found.span()) for found in pattern.finditer(text))
    if "n°" in text:
        numbers = (found for found in _AFTER_COURT.finditer(text) if not _OF_AN_ACT.search(found[0]))
        yield from (Span(*found.span(1)) for found in numbers)


def _swiss(text: str) -> Iterator[Span]:
    """In a list of several, only the first says "BGE"."""
    for found in _SWISS.finditer(text):
        yield Span(*found.span())
        end = found.end()
        while further := _SWISS_FURTHER.match(text, end):
            yield Span(*further.span(1))
            end = further.end()
