"""Neutral and law-report citations of the common-law world.

Each pattern starts with a bracket or a digit, for which the regular expression engine scans quickly.
"""

import re
from collections.abc import Iterator

from lexrubric.citations.spans import Span

_GAP = r"[ \xa0]{0,2}\n?"
_YEAR = r"(?:1[5-9]|20)\d\d"
_VOLUME = r"(?:\(?Suppl?\.?\)? ?)?(?:\(\d{1,2}\)|\d{1,4})?(?: ?\(?Suppl?\.?\)?)?"
_WORD = r"(?:[A-Z][A-Za-z’']{0,9}\.?|&|\([A-Z][A-Za-z.& ]{0,8}\))"
_PAGE = r"(?:\(\d[a-z]{0,2}\) ?)?(?:I{1,2}[-‑–] ?)?[A-Z]?\d{1,6}(?![\d/]|[.:]\d|st|nd|rd|th)"
_PARAGRAPH = r"¶? ?\d\d-\d{3}(?!\d)"  # of a loose-leaf series, as in "(2001) ATPR 41-815"
_DIVISION = (
    r"(?: ?\((?:Admin|Admlty|Ch|Comm|Costs|Fam|IPEC|KB|Mercantile|Pat|QB|SCCO|TCC|AAC|IAC|LC|TC|GRC|PC|HESC|[BT]\d?)\))"
)

# Any abbreviation will do after a year in brackets, so that unknown series are found too.
_AFTER_BRACKET = (
    rf" ?{_YEAR}(?:[-–/]\d{{2,4}})? ?(?P<closed>[\])],?)?{_GAP}(?P<volume>{_VOLUME})\.?{_GAP}"
    rf"(?P<series>(?=[A-Z])(?>{_WORD}{_GAP}){{1,6}}?)(?:{_PARAGRAPH}|{_PAGE}){_DIVISION}?"
)
_BRACKETED = [re.compile(re.escape(bracket) + _AFTER_BRACKET) for bracket in "[("]  # one first character is quicker


def _dotted(*names: str) -> str:
    """A pattern for abbreviations with or without their full stops and spaces."""
    longest_first = sorted(" ".join(names).split(), key=len, reverse=True)
    return "|".join(re.sub(r"(?<=.)(?=[A-Z0-9])", r"\\.? ?", name) + r"\.?" for name in longest_first)


# Without those brackets, a series has to be known.
_AFTER_YEAR = _dotted(
    "AIR SCC SCR SC SCW SCJ SCALE Scale JT CriLJ CrLJ ILR MLJ LLJ SCCOnLine SCCOnline Indlaw INSC AC QB KB AllER WLR",
    "Supreme CrlLJ EWCA EWHC UKHL UKSC UKPC UKUT SGCA SGHC HCA FCAFC",
    "SLT SCLR SCCR JC SA SACR BCLR PLD SCMR WL FCA FC TCC CanLII",
    " ".join(place + court for place in "AB BC MB NB NL NS NT NU ON PE QC SK YK".split() for court in ("CA", "SC")),
    "ABQB ABKB SKQB SKKB MBQB MBKB NBQB ONCJ QCCS QCCQ BCPC CSC CAF CF CCI QCTAQ QCTDP",
)
_AFTER_VOLUME = _dotted(
    "US SCt LEd LEd2d F2d F3d F4th FSupp FSupp2d FSupp3d A2d A3d P2d P3d NE2d NE3d NW2d SE2d SW2d SW3d So2d So3d",
    "NY2d NY3d NYS2d Cal2d Cal3d Cal4th Cal5th CalRptr LawEd",
    "CLR ALR FCR FLR ALJR NSWLR ALD IPR ACSR ATC ATR ER TC ITR STC ELT IA ILR DLR CCC CWN BomLR EHRR BLR ConLR",
)
_PLAIN = re.compile(
    rf"[1-9](?<![\w/.,-].)(?:(?:(?<=1)[89]|(?<=2)0)\d\d ?(?:{_VOLUME}) ?(?=[A-Z])(?:{_AFTER_YEAR}) ?"
    rf"(?:(?:\([A-Za-z.&]{{2,6}}\)|[A-Z][A-Za-z&]{{1,5}}\.?(?:C\.)?) ?)?{_PAGE}"
    rf"|\d{{0,3}} (?=[A-Z])(?:{_AFTER_VOLUME}) ?{_PAGE})"
)
_ALL_INDIA = re.compile(
    rf"A(?<![A-Za-z].)\.? ?I\.? ?R\.?,? ?[(\[]?{_YEAR}\)?,?\s{{0,2}}(?>[A-Z][A-Za-z&]{{0,10}}[.,]? ?){{1,3}}{_PAGE}"
)
# Series with forms of their own. Each is looked for only in a text that has its first item.
_PECULIAR = (
    ("JT ", re.compile(rf"JT(?<![A-Za-z]..) {_YEAR} ?\((?:Suppl?\.? ?)?\d\d?\) ?SC {_PAGE}")),
    ("MANU/", re.compile(r"MANU/[A-Z]{2,5}/\d{4,5}/\d{4}")),
    ("LPELR", re.compile(rf"\({_YEAR}\) LPELR ?[-–] ?\d+(?: ?\([A-Z]+\))?")),
    ("(Pt", re.compile(rf"[\[(]{_YEAR}[\])] \d+ N\.?W\.?L\.?R\.? \(Pt\.? ?\d+\) \d+")),
    ("J. No", re.compile(rf"\[{_YEAR}\] (?:[A-Z]\.){{1,3}}J\. No\. \d+")),
    ("J No", re.compile(rf"\[{_YEAR}\] [A-Z]{{1,3}}J No\.? \d+")),
)
_NOT_A_SERIES = re.compile(
    r"\b(?:Acts?|Art(?:icle)?s?|Sec(?:tion)?s?|Rules?|Order|Nos?|Rs|Vol|Part|Chap(?:ter)?|Cap|Page|Para(?:graph)?s?|"
    r"Schedule|Clause|Reg(?:ulation)?s?|Ed|Edn|Edition|The|In|On|At|By|And|OJ|SI|GU|JO|Cmnd?|USD|Table|Form|"
    r"Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?(?:ember)?|Oct(?:ober)?|"
    r"Nov(?:ember)?|Dec(?:ember)?|"
    # Learned journals are cited in the same way.
    r"CJQ|LQR|MLR|OJLS|ICLQ|LMCLQ|SJLS|S ?Ac ?LJ|Sing ?JLS|JBL|JCL|UNSWLJ|MULR|Mal ?LR|Conv|PL|"
    r"Rev|Review|Journal|Yale|Harv|Business)\b"
)


def citations(text: str) -> Iterator[Span]:
    for found in (found for pattern in _BRACKETED for found in pattern.finditer(text)):
        series = found["series"]
        is_abbreviation = sum(map(str.isupper, series)) > 1 or len(series.strip(". \n")) in range(2, 6)
        if not (found["volume"].strip() or is_abbreviation) or _NOT_A_SERIES.search(series):
            continue
        if found["closed"]:
            yield Span(*found.span())
        elif text.startswith((")", "]"), found.end()):  # the brackets are round it all, as in "(1974 ICR 120)"
            yield Span(found.start() + 1, found.end())
    for pattern in _ALL_INDIA, _PLAIN, *(pattern for sign, pattern in _PECULIAR if sign in text):
        yield from (Span(*found.span()) for found in pattern.finditer(text))
