"""From single citations and names to a list of cases, each with all the ways in which the text refers to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from lexrubric.citations.cases import common_law, europe
from lexrubric.citations.cases.parties import (
    has_frequent_party,
    name_after,
    name_before,
    name_key,
    name_up_to,
    names_with_versus,
    short_name,
)
from lexrubric.citations.spans import Span, as_evidence, defined_name, occurrences, plainly_spaced
from lexrubric.document import CitedCase, Document

_COVER = 1500  # characters, within which a judgment gives its own name and citation
_REPORTED = re.compile(
    r"(?:,[a-zI ,]{1,90})?[\s,.(\[”\"’]{0,5}(?:(?:which|that) is |as )?reported (?:in|as|at) \(?"
    r"|[^\n;]{0,20}\(\d{4}\)[^\n;\[]{3,40}; "  # a first report of a series that is not known
)
_BETWEEN_PARALLELS = re.compile(
    r"(?:,? (?:at )?(?:p+\.? ?)?\[?\d+\]?(?:[-–]\d+)?)?(?: ?\([A-Z.]{2,5}\))?(?: ?, not published)?[\s;,:=.()\[\]]{0,7}"
)
_BETWEEN_JOINED = re.compile(r" ?(?:,|,? (?:and|to|e|a|et|à|und|bis|y)|, da) ")
_LOOSE = " \t\n,("
_JOINED = re.compile(r"[CTF][-‑– ]+\d+/|\d+/\d\d$")
_SWISS = re.compile(r"(?:\w+ )?\d+ [IV]+[ab]? \d+$|\d+[A-Z][_.]")


@dataclass
class _Case:
    """At first one reference, which later takes in the others to the same case."""

    places: list[Span]
    name: str | None = None
    citations: dict[str, str] = field(default_factory=dict)  # by key
    defined: str | None = None


def case_citations(text: str, lang: str | None = None) -> list[Span]:
    """Where the text has a citation of a case, in order."""
    spans: list[Span] = []
    text = plainly_spaced(text)
    national = () if lang == "en" else europe.national_citations(text)
    found = [*common_law.citations(text), *europe.citations(text), *national]
    for span in sorted(found, key=lambda span: (span.start, -span.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans


@lru_cache(maxsize=4096)
def citation_key(citation: str) -> str:
    """The same for the ways of printing one citation: "(1962) 1 S.C.R. 9" and "1962 SCR (1) 9", BGE and ATF."""
    citation = re.sub(r"^(?:ECLI:|BGE|ATF|DTF)|(?<=\d) ?\([A-Za-z]+\d?\)$", "", citation.strip())
    letters = re.sub(r"[\W\d]", "", citation).upper()
    return " ".join(["AIR" if letters == "AIRSC" else letters or "C", *re.findall(r"[1-9]\d*", citation)])


def find_cases(document: Document) -> tuple[CitedCase, ...]:
    """The other cases that a judgment cites, the most cited first."""
    text = plainly_spaced(document.text)
    cases = [case for case in _merged(list(_references(text, document.lang))) if not _is_own(case, document)]
    _add_short_forms(text, cases)
    cases.sort(key=lambda case: (-len(case.places), case.places[0]))
    return tuple(
        CitedCase(case.name, tuple(case.citations.values()), as_evidence(document.text, case.places)) for case in cases
    )


def _references(text: str, lang: str | None) -> Iterator[_Case]:
    """Each name with the citations that follow it, and each run of parallel citations that has no name."""
    citations = case_citations(text, lang)
    names = _apart(sorted(names_with_versus(text, lang)), citations, text)
    current: _Case | None = None
    for span, is_name in sorted([*((span, False) for span in citations), *((span, True) for span in names)]):
        last = current.places[0] if current else Span(0, 0)
        if span.start < last.end and current and current.citations:
            continue  # the name after an EU case's number, which is taken already
        if is_name or not current or not _take_in(current, text, span):
            if current:
                yield current
            name = span if is_name else name_before(text, span.start, last.end)
            current = _Case([Span((name or span).start, span.end)], name.wording(text) if name else None)
        end = span.end
        if not is_name:
            current.citations.setdefault(citation_key(printed := span.wording(text)), printed)
            if not current.name and _JOINED.match(printed) and (name := name_after(text, end)):
                current.name, end = name.wording(text), name.end
        current.places[0] = Span(current.places[0].start, end)
        if defined := defined_name(text, end):
            current.defined = defined[0]
    if current:
        yield current


def _apart(names: list[Span], citations: list[Span], text: str) -> Iterator[Span]:
    """Names, each cut short where a citation or the next name starts inside it, as "AIR 1950" would."""
    starts = iter(sorted([*(span.start for span in citations), len(text)]))
    following = next(starts)
    for name, after in zip(names, [*names[1:], None], strict=False):
        while following <= name.start:
            following = next(starts)
        end = min(name.end, following)
        if after and name.start < after.start < end:
            end = after.start
        yield Span(
            name.start, name.start + len(text[name.start : end].rstrip(_LOOSE).removesuffix(" and").rstrip(_LOOSE))
        )


def _take_in(case: _Case, text: str, citation: Span) -> bool:
    """Whether this citation belongs to the name before it, or to the same case as the citation before it."""
    place, printed = case.places[0], citation.wording(text)
    if not case.citations:
        if name := name_up_to(text, place, citation.start):
            case.name = name.wording(text)
        return bool(name or _REPORTED.fullmatch(text, place.end, citation.start))
    if _JOINED.match(printed):
        is_number = all(map(_JOINED.match, case.citations.values()))
        return is_number and bool(_BETWEEN_JOINED.fullmatch(text, place.end, citation.start))
    # Two citations in one series are two cases.
    key = citation_key(printed)
    is_parallel = key in case.citations or key.split()[0] not in (known.split()[0] for known in case.citations)
    return (
        is_parallel
        and not _SWISS.match(printed)
        and bool(_BETWEEN_PARALLELS.fullmatch(text, place.end, citation.start))
    )


def _merged(references: list[_Case]) -> list[_Case]:
    """References that share a citation are one case. So are those that share a name, unless their citations differ."""
    cases: list[_Case] = []
    by_citation: dict[str, _Case] = {}
    by_name: dict[str, _Case] = {}
    for reference in sorted(references, key=lambda reference: not reference.citations):
        name = name_key(reference.name or "")
        case = next((by_citation[key] for key in reference.citations if key in by_citation), None)
        if case is None and not reference.citations:
            case = by_name.get(name) or next((by_name[key] for key in by_name if _is_same_name(key, name)), None)
        if case is None:
            cases.append(case := reference)
        else:
            case.places += reference.places
            for key, printed in reference.citations.items():  # "BGE 140 III 86" rather than "140 III 86"
                case.citations[key] = max(case.citations.get(key, ""), printed, key=len)
            case.name, case.defined = case.name or reference.name, case.defined or reference.defined
        by_citation |= dict.fromkeys(reference.citations, case)
        if name and len(by_name) < 2000:  # which bounds the search above
            by_name.setdefault(name, case)
    return cases


def _is_same_name(one: str, other: str) -> bool:
    """Whether one is the other cut short, as "Hammersmith v Monk" is "Hammersmith Borough Council v Monk"."""
    short, long = sorted((one, other), key=len)
    if " " not in short or short.partition(" ")[0] not in long:
        return False
    words, all_words = short.split(), long.split()
    is_abridged = (words[0], words[-1]) == (all_words[0], all_words[-1]) and set(words) <= set(all_words)
    return f" {short} " in f" {long} " or (is_abridged and not has_frequent_party(short))


def _is_own(case: _Case, document: Document) -> bool:
    own = {citation_key(given) for given in (document.citation, document.identifier, document.id) if given}
    if own & case.citations.keys():
        return True
    (start, end), text = min(case.places), document.text
    if start < _COVER:  # where its own stand on a line with little else
        before, after = text[:start].rpartition("\n")[2], text[end : end + 100].partition("\n")[0]
        if len(before) < 40 and len(after) < 30 and "appeal from" not in before.lower():
            return True
    if not case.citations and start < 2 * _COVER and "\n" in text[start:end]:
        return True
    return not case.citations and _is_same_name(name_key(case.name or ""), name_key(document.title))


def _add_short_forms(text: str, cases: list[_Case]) -> None:
    """Count the places where a case is called by one party's name, or by a name that the text gives it."""
    shorts = [case.defined or short_name(case.name or "") for case in cases[:500]]
    for case, short in zip(cases, shorts, strict=False):
        if short and shorts.count(short) == 1 and short not in text[:_COVER]:
            full = list(case.places)
            found = occurrences(text, short, min(full).end + (len(short) + 8 if case.defined else 0))
            case.places += [span for span in found if not any(start <= span.start < end for start, end in full)]
