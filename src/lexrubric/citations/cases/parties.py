"""The names of cases: "Donoghue v Stevenson", "Re Spectrum Plus Ltd", "The Achilleas"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lexrubric.citations.spans import Span, defined_name

_REACH = 150  # characters that a party's name may have
_VERSUS = [
    re.compile(r"v(?<=[\s.-].)(?:s?\.?-?\s|s?\.(?=[A-Z])|ersus\s)"),
    re.compile(r"V(?<= .)(?:s\.?|\.|S\.?|ersus) "),
]
_CONTRE = re.compile(r"c(?<=[^,\d] .)[./]? (?=[A-ZÀ-Þ])(?![A-Z][-‑.] ?\d)")  # not a chapter, as in "1985, c. C-46"
_AFTER_OTHER_CASE = re.compile(r"(?:(?<= v )|(?<= v\. )|(?<= vs\. )).* and (?=[A-Z])")  # "A v B and C v D"
_TOKEN = re.compile(r"\((?:[^()\n]|\([^()\n]*\)){1,70}\)|[^\s()\[\]]+|\n|\S")
_JOINING = frozenset(
    "of and & the for de du des la le van von der den di da del bin binte bte b d/o s/o a/l al el t/a ex p parte "
    "rel on - – / @ alias und et y".split()
)
_CLOSING = frozenset("others other another ors anor anr etc plc ltd inc al llp spa nv bv".split())
_ABBREVIATIONS = frozenset(
    "ltd co reg corp corpn inc pvt pty bros ors anr mr mrs ms dr smt shri sri st govt dept mohd md sh mst "
    "messrs m/s addl asst dy commr commrs assn mfg ins rly intl nat no lt col maj capt prof rev pt ch kr etc "
    "bhd sdn pte gen".split()
)
# Words that start a sentence or introduce a citation, and are no part of a name.
_LEADING = frozenset(
    "in see also cf per following applying citing compare and but thus however similarly accordingly further "
    "moreover since as from like unlike both although while under after before if whether because then so again "
    "finally even therefore hence here there this that these case cases joined judgment decision relying reliance "
    "voir dans selon aussi également arrêt couredh cedh "
    "vide of for on to with by at e.g eg i.e held j jj cj lj ja jc".split()
)
_NUMBERED_REMARKS = "(No", "(oao", "(on the application"
_REMARKS = r"(?: ?\((?:[^()\n]|\([^()\n]*\)){1,60}\)){0,2}"
_WITHOUT_VERSUS = re.compile(
    r"(?:\b(?:In [Rr]e|Re|Ex [Pp](?:arte)?|In the [Mm]atter of)[.:]? [A-Z](?:[^\n;\[\]]|; [Ee]x p){0,110}?"
    rf"|\b[A-Z][\w’'-]*{_REMARKS}, Re{_REMARKS}"  # as an index prints it
    rf"|\bThe [“\"‘]?(?:[A-Z][\w’'-]* ?){{1,4}}[”\"’]?{_REMARKS}"
    rf"|(?<=\b[Ii]n )(?:[A-Z][\w’'-]* ?(?:(?:t/a|&) )?){{1,5}}{_REMARKS}"
    r"|\b[A-Z]\w* \([^()\n]{2,90}\)(?: [A-Z][a-z]+){0,2}(?= $)"  # a tribunal's: "MA (delay) Iran"
    r"|(?:\b[A-Z][\w’'.-]+ ){1,4}(?<=[’']s )(?:[Cc]ase|Reference(?: \(No[^()]*\))?))(?=[ ,(]{0,3}$)"
)
# The Court of Justice names a case before its number, or, in older judgments, after it.
_UNION_NUMBER = re.compile(r"[CTF] ?[-‑–]|\d{1,3}/\d\d\b|(?:ECLI:)?EU:")
_BEFORE_NUMBER = re.compile(
    r"(?:\d{4},|[,;] (?:and|et|nonché|e|sowie|y)|\d;|[Jj]udgments? in|sentenz[ae]|arrêts?|Urteile?|sentencias?) "
    r"([A-ZÀ-ÞĀ-Ž][^\n(,]{0,90}?)[ ,(]{1,3}(?:da )?$"
)
_AFTER_NUMBER = re.compile(
    r",? (?!ECLI)([A-ZÀ-ÞĀ-Ž][^\n\[\](),;]{1,80}?),? ?\(?"
    r"(?=\[\d{4}\]|\(\d{4}\)|(?:ECLI:)?EU:|Racc|Rec\b|Slg|non ancora)"
)
_PROSE = re.compile(
    r";|[a-z]{4}\. [A-Z]|\n\n|\b(?:see|where|held|which|that|was|is|has|at|"
    r"per|by|following|citing|with|reported|supra)\b"
)
# A party that is an office or a business is often followed by its place, after a comma.
_BEFORE_PLACE = re.compile(
    r"(?i)(?:tax|commissioner|officer|collector|board|corporation|ltd|co|authority|secretary|excise|customs|mills|bank|"
    r"council|committee|police|magistrate|manager|director|university|college|railway|company|prosecutor|[ct]\.?i\.?t)\.?,"
)
# These say nothing of which case it is.
_COMMON = frozenset(
    "v vs versus r rex regina queen king the of and others other another ors anor anr ltd limited pty pte pvt co "
    "company plc inc m s mr mrs dr smt shri sri etc re in on application".split()
)
_FREQUENT_PARTIES = re.compile(
    r"(?i)\b(?:state|union|public|commission|secretary|minister|attorney|director|government|crown|people|united|"
    r"commonwealth|council|collector|republic|emperor|revenue|bank|national|general|chief|high|supreme|court|pp)"
)


def names_with_versus(text: str, lang: str | None) -> Iterator[Span]:
    for pattern in [*_VERSUS, _CONTRE] if lang == "fr" else _VERSUS:
        for versus in pattern.finditer(text):
            start, end = _first_party(text, versus.start()), _second_party(text, versus.end())
            if earlier := _AFTER_OTHER_CASE.match(text, start, versus.start()):
                start = earlier.end()
            # "V." between two initials, or before a surname alone, is somebody's own initial.
            is_initial = versus[0] == "V. " and not re.search(r"[a-z)]{3}\.? $", text[start : versus.start()])
            if start < versus.start() and end > versus.end() and not is_initial:
                yield Span(start, end)


def name_before(text: str, at: int, earliest: int) -> Span | None:
    """A name with no "v" in it, which only the citation at `at` shows to be one."""
    start = max(at - _REACH, earliest)
    if _UNION_NUMBER.match(text, at):
        return Span(*found.span(1)) if (found := _BEFORE_NUMBER.search(text, start, at)) else None
    start = max(start, text.rfind("\n", start, at - 2), start + text[start:at].replace("; Ex p", ", Ex p").rfind(";"))
    return Span(*found.span()) if (found := _WITHOUT_VERSUS.search(text, start, at)) else None


def name_after(text: str, at: int) -> Span | None:
    """The name in "Case 26/62 Van Gend en Loos [1963] ECR 1", whose number ends at `at`."""
    return Span(*found.span(1)) if (found := _AFTER_NUMBER.match(text, at)) else None


def name_up_to(text: str, name: Span, citation: int) -> Span | None:
    """The name with whatever more of it stands before its citation, such as "and another appeal", if no prose does."""
    between = text[name.end : citation]
    if len(between) > _REACH // 2 or _PROSE.search(between) or len(re.findall(r"\b[a-z]{3,}", between)) > 3:
        return None
    between = re.split(r"(?:1[89]|20)\d\d\b", between)[0]  # from there on, a report that was not recognised
    more = re.sub(r"(?:[\s,:(\[-]|\(\d{1,2}\)|\[GC\]|\(dec\.\)|\bnos?\.|\bCases?\b)+$", "", between)
    return (
        Span(name.start, name.end + len(more)) if re.search(r"\w", more) and not defined_name(text, name.end) else name
    )


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for the usual ways of printing one name."""
    words = re.findall(r"\w+", re.sub(r"\((?!No)[^()]*\)", " ", name).casefold())
    return " ".join(word for word in words if word not in _COMMON and (len(word) > 1 or word.isdigit()))


def parties_of(name: str) -> list[str]:
    return re.split(r"[ -](?:[vV][sS]?\.?|[vV]ersus|c[./]?)[ -]", name)[:2]


@lru_cache(maxsize=4096)
def short_name(name: str) -> str | None:
    """The party by which a judgment would refer to the case again, unless it is one that many cases have."""
    for party in parties_of(name):
        party = re.sub(r"^(?:(?:In [Rr]e|Re|The|M/s|Smt|Shri|Dr|[A-Z])\b\.? ?)+", "", party)
        party = re.split(r" (?:and|&|Ltd|Limited|Pte|Pty|Pvt|Co|plc|Inc)\b|,| ?\(", party)[0].strip()
        if len(party) > 3 and not has_frequent_party(party) and name_key(party):
            return party
    return None


def has_frequent_party(name: str) -> bool:
    return bool(_FREQUENT_PARTIES.search(name))


@lru_cache(maxsize=4096)
def _is_name(word: str) -> bool:
    """Capitalised, perhaps after a quotation mark or a particle, as in "d'Abo"."""
    return word[0].isupper() or bool(re.match(r"(?:[“‘\"']|d['’]|al-)[A-Z]", word))


def _is_remark(word: str) -> bool:
    """Brackets that belong to a name: "(No 2)", "(UK)", "(on the application of Miller)"."""
    return (
        word[0] == "("
        and len(word) > 2
        and (not re.search(r"\d|[“\"‘]|supra|above", word) or word.startswith(_NUMBERED_REMARKS))
    )


@lru_cache(maxsize=4096)
def _ends_sentence(word: str) -> bool:
    stem = word.rstrip(".,").lower()
    is_initials = len(stem.rpartition(".")[2]) <= 1 or ("." in stem and len(stem) < 8)
    return word[-1] in ':;?!”"' or (word[-1] == "." and not is_initials and stem not in _ABBREVIATIONS)


def _first_party(text: str, end: int) -> int:
    tokens = list(_TOKEN.finditer(text, max(end - _REACH, 0), end))
    kept: list[re.Match[str]] = []
    for token in reversed(tokens[1:] if end > _REACH else tokens):
        word = token[0]
        if not kept and word in ("\n", "-"):
            continue
        plain = word.rstrip(".,").lower()
        is_numbered = not kept and word.isalnum() and not word.isalpha()  # "Applicant S157 v"
        if not (_is_name(word) or _is_remark(word) or plain in _JOINING or plain in _CLOSING or is_numbered):
            break
        if kept and (_ends_sentence(word) or (word[-1] == "," and not _is_within_party(word, kept))):
            break
        kept.append(token)
    while kept and _is_leading(kept[-1][0], alone=len(kept) == 1):
        kept.pop()
    return kept[-1].start() + (kept[-1][0][0] in "“‘\"'") if kept else end


def _is_within_party(word: str, following: list[re.Match[str]]) -> bool:
    """Whether the comma after this word is followed by a company's form or a place, as in "Commissioner, Madras"."""
    return following[-1][0].rstrip(".").lower() in _CLOSING or (
        len(following) < 4 and bool(_BEFORE_PLACE.fullmatch(word))
    )


def _is_leading(word: str, *, alone: bool) -> bool:
    return not word[0].isdigit() and (not _is_name(word) or (not alone and word.rstrip(".,").lower() in _LEADING))


def _second_party(text: str, start: int) -> int:
    end = start
    for token in _TOKEN.finditer(text, start, start + _REACH):
        word = token[0]
        plain = word.rstrip('.,;:”"’').lower()
        if (plain in _JOINING and not word.istitle()) or (word == "\n" and end == start):
            continue
        if not (_is_name(word) or plain in _CLOSING or (_is_remark(word) and end > start)):
            break
        if end > start and plain in _LEADING and text[end : end + 1] != " ":
            break
        if _ends_sentence(word):
            return token.start() + len(word.rstrip('.,;:?!”"’'))
        end = token.start() + len(word.rstrip(","))
    return end
