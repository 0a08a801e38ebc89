"""Legislation that is cited by its short title in English: "Arbitration Act 1996", "Code of Civil Procedure"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lexrubric.citations.legislation.mention import Mention
from lexrubric.citations.spans import Span
from lexrubric.text.finder import Finder

_REACH = 130  # characters that a title may have before its last word
_KINDS = "Act ACT Code Constitution Convention Charter Covenant Ordinance Order Rules Regulations? Treaty Agreement Law"
_KIND = Finder(rf"{kind}\b" for kind in _KINDS.split())
_SUBJECT = re.compile(
    r"(?:\s(?:of|on|for|against|relating to)(?: the)?"
    r"(?:\s(?!Act\b|Art|Sec|Rule|Order|The\b|In\b)[A-Z][a-z]+(?: (?:and|of|the|for))*){1,8})"
)
_YEAR = re.compile(r"(?:,?\s?\(?|\s\(?(?:No\.? ?)?[\dIVXLC]{1,7} of |,? of )((?:1[2-9]|20)\d\d)(?![\d/])")
_JURISDICTION = re.compile(r"\s?\((?:Cth|NSW|Vic|Qld|WA|SA|Tas|NT|ACT|UK|NZ|Imp)\.?\)")
_WORD = re.compile(r"\([^()\n]{1,80}\)|[^\s()]+|\n\s*\n|[()]")
_LAST_PROSE = re.compile(r"(?s).* (?!against|from)[a-z]{4,} (?![^()\n]*\))")  # no title reaches back past such a word
_NEXT_NAME = re.compile(r" [A-Z][a-z]")
_YEAR_BEFORE = re.compile(r"\b(\d{4}) $")
_REMARK = re.compile(r"\((?!Cap|Cth|Act|[A-Z]{2,5}\))[A-Z]")
_SECTION = re.compile(r"(?:[Ss]s?|Sch|Art)\.?\d\S*")  # as in "S16 Children Act 1989"
_INITIALS = re.compile(r"(?:[A-Z]\.)+")
_JOINING = frozenset("of and & the for on in to from against at etc etc.".split())
_LEADING = frozenset(
    "the this that said such an a any each under in by see also as if since both and but or of for on to from "
    "with whether thus however accordingly further when where while although after before pursuant per cf no "
    "section sections article schedule part chapter rule order preamble explanation proviso neither unlike like "
    "our his her its".split()
)
# These stand before "of the ... Act" and are no part of its title.
_DIVISION = re.compile(
    r"(?:Schedule|Sch|Part|Pt|Chapter|Division|Div|Preamble|Reasons|Explanation|List|Form|Appendix|Table|Court|Tribunal|"
    r"Section|Article|Rule|Order|Act|Code|Rules|Constitution|Ordinance|Regulations|[IVXL]+-?[A-D]?|[A-Z]|\S*\d\S*|"
    r"Effect|Scope|Purposes?|Objects?|Provisions|Application|Construction|Interpretation|History|Breach|Matter|MATTER),?"
)
_NOT_A_TITLE = frozenset(
    "amendment amending validating legislative principal central state parent old new repealed local said impugned "
    "special english indian australian council commission singapore uk federal commonwealth union".split()
)
_ALWAYS = (
    "Act",
    "Code",
    "Constitution",
    "Convention",
    "Ordinance",
    "Treaty",
    "Covenant",
    "Rules",
    "Regulations",
    "Charter",
)
_OF_A_BODY = re.compile(r"^Constitution of the (?!Republic|United|Commonwealth|Kingdom|State|Fed|People|Russian)")
_INSTRUMENTS = re.compile(
    r"Trade|Association|Partnership|Withdrawal|EEA|TRIPS|(?:Model|Basic|Corporations|Consumer) Law"
)
_AMERICAN = (
    ("§", re.compile(r"\b\d\d? (?:U\. ?S\. ?C\.|USC|C\. ?F\. ?R\.|CFR)(?= ?§)")),
    ("eenth Amendment", re.compile(r"(?:Thir|Four|Fif)teenth Amendment(?! Act| Rules)")),
)


def mentions(text: str) -> Iterator[Mention]:
    for found in _KIND.finditer(text):
        if mention := _mention(text, found):
            yield mention
    for sign, pattern in _AMERICAN:
        for found in pattern.finditer(text) if sign in text else ():
            yield Mention(Span(*found.span()), found[0], re.sub(r"\W", "", found[0]))


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    words = re.findall(r"[^\W\d]+", re.sub(r"['’]|(?<=\w)- ", "", title.casefold()))
    return " ".join(sorted(word.removesuffix("s") for word in words if word not in _JOINING and word != "indian"))


def _mention(text: str, found: re.Match[str]) -> Mention | None:
    kind, end = found[0].title(), found.end()
    if text[found.start() - 1 : found.start()].isalnum():
        return None
    if kind == "Order" and not _YEAR.match(text, end):  # mostly a court's, or a rule's number
        return None
    start = _title_start(text, found.start())
    if kind not in ("Act", "Ordinance", "Order", "Law", "Regulation") and (subject := _SUBJECT.match(text, end)):
        end = subject.start() + len(re.sub(r"(?: (?:and|of|the|for))+$", "", subject[0]))
    title = Span(start, end).wording(text)
    if kind == "Constitution" and _OF_A_BODY.match(title):
        return None
    year = _YEAR.match(text, end)
    if year and "(" in year[0] and not text.startswith(")", year.end()):
        year = None  # an edition's, as in "(1999 Rev Ed)"
    if year:
        end = year.end() + ("(" in year[0])
    elif kind != "Act" and _NEXT_NAME.match(text, end):
        return None  # "Constitution Bench", "Charter Party"
    if place := _JURISDICTION.match(text, end):
        end = place.end()
    words = title.casefold().split()
    if kind != "Constitution" and all(word in _NOT_A_TITLE for word in words[:-1]):
        earlier = _YEAR_BEFORE.search(text, max(start - 6, 0), start)
        when = year[1] if year else earlier[1] if earlier else ""
        is_short = kind in _ALWAYS and (
            when or text[max(start - 5, 0) : start].lower().endswith(("the ", "said ", "that "))
        )
        return Mention(Span(start, end), kind, "", when, kind) if is_short and (when or len(words) == 1) else None
    is_dated = year and kind != "Agreement" and "(" not in year[0]  # a book's year is in brackets
    if kind not in _ALWAYS and not is_dated and not _INSTRUMENTS.search(title):
        return None
    name = Span(start, end).wording(text)
    key = "constitution" if kind == "Constitution" and start == found.start() else title_key(title)
    return Mention(Span(start, end), name, key, year[1] if year and kind != "Constitution" else "", kind)


def _title_start(text: str, end: int) -> int:
    """Walk back over the capitalised words, and the small ones between them."""
    if text.endswith(("the ", "said ", "this "), 0, end):
        return end
    kept: list[re.Match[str]] = []
    earliest = max(end - _REACH, 0)
    if prose := _LAST_PROSE.match(text, earliest, end):
        earliest = prose.end()
    for token in reversed(list(_WORD.finditer(text, earliest, end))):
        word = token[0]
        after = kept[-1][0] if kept else ""
        after = after.lower() if after in ("OF", "THE") else after
        if not (word.lstrip("“‘\"'")[:1].isupper() or (word in _JOINING and kept) or _REMARK.match(word)):
            break
        ends_sentence = word[-1] in '.:;?”"' and word != "etc." and not _INITIALS.fullmatch(word)
        if ends_sentence or (word[-1] == "," and not _in_list(kept)) or (word[-1].isdigit() and _SECTION.match(word)):
            break
        is_court = word == "Court" and after == "of" and (len(kept) < 2 or kept[-2][0] != "the")
        if (after in _JOINING and _DIVISION.fullmatch(word) and not is_court) or (
            after == "the" and word.lower() != "of"
        ):
            break
        if after and "\n" in text[token.end() : kept[-1].start()] and word not in _JOINING and after not in _JOINING:
            break  # a heading above
        kept.append(token)
    while kept and (kept[-1][0].casefold() in _LEADING or kept[-1][0] in _JOINING or kept[-1][0][0] == "("):
        kept.pop()
    return kept[-1].start() + (kept[-1][0][0] in "“‘\"'") if kept else end


def _in_list(following: list[re.Match[str]]) -> bool:
    """Whether a comma stands inside a title, as in "Copyright, Designs and Patents Act"."""
    return any(token[0] == "and" for token in following[-3:-1])
