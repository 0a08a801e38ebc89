"""From single mentions to a list of legislation: short forms resolved, provisions attached, the most central first."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter

from lexrubric.citations.legislation import civil_law, common_law, european_union
from lexrubric.citations.legislation.mention import Mention
from lexrubric.citations.legislation.provisions import Provisions, find_provisions
from lexrubric.citations.spans import Span, as_evidence, defined_name, occurrences, plainly_spaced
from lexrubric.document import Document, Legislation

_MOST_PROVISIONS = 12
_MOST_SHORT_NAMES = 200  # each costs a pass over the text
_RECENT = 50  # acts among which a short form is looked for
_OF = re.compile(
    r",?\s?(?:(?:of|in|under|to)\s(?:(?:the|that|this)\s)?(?:said\s)?|"
    r"(?:du|de la|des|der|del|della|de|do|da|van de|van het)\s"
    r"|de l[’']|dell[’'])?"
)
_AND = re.compile(r",? (?:and|or|read with|r/w|et|und|i\.V\.m\.) (?:l[’'])?|, ")
_LONG_TITLE = re.compile(r" of (?:the European|\d)[^\n/]{20,400}?(?=\( ?OJ)")  # of an EU act
_CHAPTER = re.compile(r", (?:[A-Z]\.? ?){2,4},? ?(?:\(?\d{4}\)?, )?ch?\.? ?[A-Z]?[-‑.]?[\d.]*\d")  # "SC 2001, c 27"
_THEN = re.compile(r"\s?(?:\([^()\n]{1,40}\))?,?\s(?:\d+ luvun )?")
_ABBREVIATION = re.compile(
    r"(?:[A-Z][A-Za-zÜ]{0,5}[A-Z][a-z]?|(?:[A-Z][a-z]?\. ?){1,3}[A-Z]\.?|"
    r"Cst\.|Cost\.|C\.(?:c\.Q|p\.c|cr)\.|Awb|Sr|Sv|Rv|[ck]\.(?:p\.)?[cpk]\.)(?![\w/]|[-‑–][A-Z][a-z])"
)
_NOT_AN_ACT = re.compile(r"[IVXL]+|BGE|ATF|DTF|SCC|AIR|SCR|OF|AND|THE|IN|TO|OR|RS|SR")
_KNOWN_INITIALS = re.compile(
    "IPC|CRPC|CPC|ECHR|CPR|TFEU|TEU|EC|EEC|ICCPR|PACE|CISG|GDPR|TRIPS|GATT|VATA|TMA|ITA|TULRCA|FSMA|POCA"
)
_USUAL_NAMES = {
    "IPC": "Indian Penal Code",
    "CRPC": "Code of Criminal Procedure",
    "ECHR": "European Convention on Human Rights",
    "CPR": "Civil Procedure Rules",
}


@dataclass
class _Act:
    name: str
    year: str = ""
    kind: str = ""
    places: list[Span] = field(default_factory=list)
    named: list[Span] = field(default_factory=list)  # those of the places that give its name in full
    provisions: Counter[str] = field(default_factory=Counter)

    @property
    def centrality(self) -> int:
        return len(self.places) + self.provisions.total()


class _Register:
    """The acts of one text, and the short names that stand for them so far."""

    def __init__(self, text: str, is_english: bool) -> None:
        self.text, self.is_english = text, is_english
        self.acts: list[_Act] = []
        self.defined: dict[str, tuple[_Act, int]] = {}  # and from where on
        self._by_key: dict[str, list[_Act]] = {}

    def named(self, mention: Mention) -> _Act:
        same = self._by_key.setdefault(mention.key, [])
        fitting = [act for act in same if not mention.year or act.year in ("", mention.year)]
        if not same and mention.kind:
            fitting = [act for act in self.acts[-_RECENT:] if _is_short_for(mention, act)]
        if fitting:
            act = max(fitting, key=lambda act: len(act.places))
            if same and _merit(mention.name, mention.year) > _merit(act.name, act.year):
                act.name, act.year = mention.name, mention.year
        else:
            same.append(act := _Act(mention.name, mention.year, mention.kind))
            self.acts.append(act)
        act.named.append(mention.span)
        title = (_LONG_TITLE if "/" in mention.key else _CHAPTER).match(self.text, mention.span.end)
        if short := defined_name(self.text, title.end() if title else mention.span.end):
            self.defined[short[0]] = act, short[1]
        return act

    def meant_by(self, short: Mention) -> _Act | None:
        """The act that the text has defined as "the Act", else the one of that kind and year that it cites most."""
        if defined := self.defined.get(f"{short.year} {short.kind}".strip()):
            return defined[0]
        fitting = [act for act in self.acts[-_RECENT:] if act.kind == short.kind and short.year in ("", act.year)]
        return max(fitting, key=lambda act: len(act.named), default=None)

    def abbreviated(self, span: Span) -> _Act | None:
        """The act with these initials: one that the text names, else one known by them, else one known only by them."""
        printed = span.wording(self.text)
        letters = re.sub(r"\W", "", printed).upper()
        if printed in self.defined:
            return self.defined[printed][0]
        for act in self.acts[:_MOST_SHORT_NAMES]:
            if sorted(_initials(act.name)) == sorted(letters) and (
                act.kind == "Code" or _initials(act.name) == letters
            ):
                return act
        if self.is_english and letters not in self._by_key and not _KNOWN_INITIALS.fullmatch(letters):
            return None  # more likely a contract
        name = _USUAL_NAMES.get(letters, printed)
        return self.named(Mention(span, name, common_law.title_key(name) if name != printed else letters))


def find_legislation(document: Document) -> tuple[Legislation, ...]:
    """The legislation that a judgment cites, the most central first."""
    text = plainly_spaced(document.text)
    register = _Register(text, document.lang in ("en", None))
    places = _resolved(register, _mentions(text, document.lang))
    _attach_provisions(register, places)
    acts = sorted(
        (act for act in register.acts if _is_cited(act, document.lang)),
        key=lambda act: (-act.centrality, act.places[0]),
    )
    return tuple(
        Legislation(
            act.name,
            tuple(name for name, _ in act.provisions.most_common(_MOST_PROVISIONS)),
            as_evidence(document.text, act.named),
        )
        for act in acts
    )


def _merit(name: str, year: str) -> tuple[bool, bool, int]:
    """The name to show has a year, is neither in capitals nor broken by a line's end, and is the fullest."""
    return bool(year), not name.isupper() and "- " not in name, len(name)


def _is_cited(act: _Act, lang: str | None) -> bool:
    """Something called rules or a code, once and with no year or provision, may be anybody's."""
    if lang in ("de", "fi") and not act.kind and act.centrality < 2:
        return False  # mostly an amending act, or a commentary's title
    return bool(act.places) and (act.kind in ("Act", "") or bool(re.search(r"\d", act.name)) or act.centrality > 1)


@lru_cache(maxsize=4096)
def _initials(name: str) -> str:
    if name.lower().startswith(("code ", "codice ", "loi sur")) and name[1:].islower():  # "code de procédure civile"
        return "".join(word[0] for word in re.findall(r"^\w+|\w{4,}", name)).upper()
    return "".join(re.findall(r"\b[A-Z]", re.sub(r"\([^()]*\)", "", name)))


def _is_short_for(mention: Mention, act: _Act) -> bool:
    """As "Sales Tax Act" and "C.S.T. Act" are for "Central Sales Tax Act, 1956"."""
    if mention.kind != act.kind or mention.year not in ("", act.year) or "/" in act.name or "Amend" in act.name:
        return False
    title = re.sub(r",? \d{4}$", "", mention.name)
    return f" {title}" in act.name or (not title[1].islower() and re.sub("[a-z. ]", "", title) == _initials(act.name))


def _mentions(text: str, lang: str | None) -> Iterator[Mention]:
    national = common_law.mentions(text) if lang in ("en", None) else civil_law.mentions(text, lang)
    end = 0
    for mention in sorted([*european_union.mentions(text), *national], key=lambda m: (m.span.start, -m.span.end)):
        if mention.span.start >= end:
            end = mention.span.end
            yield mention


def _resolved(register: _Register, mentions: Iterator[Mention]) -> list[tuple[Span, _Act]]:
    """Every place that refers to an act, in order."""
    found: dict[int, tuple[Span, _Act]] = {}  # by its end, where a short name and a mention of it agree
    for mention in mentions:
        defined = register.defined.get(mention.name) if mention.key else None
        if act := defined[0] if defined else register.named(mention) if mention.key else register.meant_by(mention):
            found[mention.span.end] = mention.span, act
    for short, (act, start) in list(register.defined.items())[:_MOST_SHORT_NAMES]:
        if not short.endswith(act.kind or "\n"):  # such a name was a mention already
            for span in occurrences(register.text, short, start):
                found.setdefault(span.end, (span, act))
    # A short name may be used before it is defined, as on the cover.
    full = {short.casefold(): act for short, (act, _) in register.defined.items()}
    places = sorted(((span, full.get(act.name.casefold(), act)) for span, act in found.values()), key=itemgetter(0))
    for span, act in places:
        act.places.append(span)
    return places


def _attach_provisions(register: _Register, places: list[tuple[Span, _Act]]) -> None:
    """A provision that names no act belongs to the one with which the text last named that provision, if any."""
    starts = [span.start for span, _ in places]
    owners: dict[str, _Act] = {}
    waiting: list[Provisions] = []  # in "s 3 and art 5 of the Act", the first waits for the second
    for provisions in find_provisions(register.text):
        if provisions.names[0].startswith(("s ", "r ", "O ")) and not register.is_english:
            continue  # a page, in German or Finnish
        if waiting and not _AND.fullmatch(register.text, waiting[-1].span.end, provisions.span.start):
            _attach_unnamed(waiting, owners)
        waiting.append(provisions)
        if act := _act_beside(register, provisions.span, places, bisect_left(starts, provisions.span.end)):
            names = [name for one in waiting for name in one.names]
            act.provisions.update(names)
            owners |= dict.fromkeys(map(_number, names), act)
            waiting.clear()
    _attach_unnamed(waiting, owners)


def _attach_unnamed(waiting: list[Provisions], owners: dict[str, _Act]) -> None:
    for name in (name for provisions in waiting for name in provisions.names):
        if act := owners.get(_number(name)):
            act.provisions[name] += 1
    waiting.clear()


def _act_beside(register: _Register, span: Span, places: list[tuple[Span, _Act]], following: int) -> _Act | None:
    text = register.text
    after = link.end() if (link := _OF.match(text, span.end)) else span.end
    if following < len(places) and places[following][0].start <= after + (
        5 if text[after : after + 4].isdigit() else 0
    ):
        return places[following][1]
    if (letters := _ABBREVIATION.match(text, after)) and after > span.end and not _NOT_AN_ACT.fullmatch(letters[0]):
        if act := register.abbreviated(Span(*letters.span())):
            act.places.append(Span(*letters.span()))
        return act
    if following and after <= span.end + 2 and _THEN.fullmatch(text, places[following - 1][0].end, span.start):
        return places[following - 1][1]
    return None


@lru_cache(maxsize=4096)
def _number(provision: str) -> str:
    """Without its subdivisions."""
    return re.sub(r"(?<=\d)([A-Za-z]*)[ (,].*", r"\1", provision)
