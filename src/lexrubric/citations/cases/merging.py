"""From single citations and names to a list of cases, each with all the ways in which the text refers to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexrubric.citations.cases import common_law, europe
from lexrubric.citations.cases.parties import name_after, name_before, name_key, names_with_versus, short_name
from lexrubric.citations.spans import Span, as_evidence, defined_name, occurrences
from lexrubric.document import CitedCase, Document

_GRAMMARS = (common_law.citations, europe.citations)
_COVER = 1500  # characters, within which a judgment gives its own name and citation
_BEFORE_CITATION = re.compile(
    r"[\s,.:(\[”\"’-]{0,5}(?:\(?[“\"‘][^\n]{1,40}[”\"’]\)[ ,]{0,2}|\(\d{1,2}\)[ ,.(]{0,3})?"
    r"(?:\(?reported (?:in|as|at) |\[GC\], |\(dec\.\), )?(?:nos?\. |Case )?\(?"
)
_BETWEEN_PARALLELS = re.compile(
    r"(?:,? (?:at|p+\.?) ?\[?\d+\]?(?:[-–]\d+)?|, \d+)?(?: ?\([A-Z.]{2,5}\))?[ \n]?[;,:=(]?[ \n]?"
)
_SERIES = re.compile(r"[^A-Z]")


@dataclass
class _Case:
    """At first one reference, which later takes in the others to the same case."""

    places: list[Span]
    name: str | None = None
    citations: dict[str, str] = field(default_factory=dict)  # by key
    defined: str | None = None


def case_citations(text: str) -> list[Span]:
    """Where the text has a citation of a case, in order."""
    spans: list[Span] = []
    for span in sorted((span for grammar in _GRAMMARS for span in grammar(text)), key=lambda s: (s.start, -s.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans


def citation_key(citation: str) -> str:
    """The same for the ways of printing one citation: "(1962) 1 S.C.R. 9" and "1962 SCR (1) 9", BGE and ATF."""
    citation = re.sub(r"^(?:ECLI:|BGE|ATF|DTF)|(?<=\d) ?\([A-Za-z]+\d?\)$", "", citation.strip())
    letters, numbers = re.sub(r"[\W\d]", "", citation).upper(), re.findall(r"\d+", citation)
    return " ".join(["AIR" if letters == "AIRSC" else letters, *numbers])


def find_cases(document: Document) -> tuple[CitedCase, ...]:
    """The other cases that a judgment cites, the most cited first."""
    text = document.text
    cases = [case for case in _merged(list(_references(text))) if not _is_own(case, document)]
    _add_short_forms(text, cases)
    cases.sort(key=lambda case: (-len(case.places), case.places[0]))
    return tuple(CitedCase(case.name, tuple(case.citations.values()), as_evidence(text, case.places)) for case in cases)


def _references(text: str) -> Iterator[_Case]:
    """Each name with the citations that follow it, and each run of parallel citations that has no name."""
    citations, names = case_citations(text), sorted(names_with_versus(text))
    current: _Case | None = None
    for span, is_name in sorted([*((span, False) for span in citations), *_apart(names, citations, text)]):
        last = current.places[0] if current else Span(0, 0)
        if is_name and span.start < last.end:
            if current and current.name and not current.citations:
                yield current  # in "A v B and C v D", the first name has run on into the second
                current = None
            else:
                continue
        if is_name or not current or not _continues(current, text, span):
            if current:
                yield current
            name = span if is_name else name_before(text, span.start, last.end)
            current = _Case([Span((name or span).start, span.end)], name.wording(text) if name else None)
        end = span.end
        if not is_name:
            current.citations.setdefault(citation_key(span.wording(text)), span.wording(text))
            if not current.name and "/" in span.wording(text) and (name := name_after(text, end)):
                current.name, end = name.wording(text), name.end
        current.places[0] = Span(current.places[0].start, end)
        current.defined = (defined_name(text, end) or (current.defined,))[0]
    if current:
        yield current


def _apart(names: list[Span], citations: list[Span], text: str) -> Iterator[tuple[Span, bool]]:
    """Names, each cut short where a citation or the next name starts inside it, as "AIR 1950" would."""
    starts = iter(sorted([*(span.start for span in citations), len(text)]))
    following = next(starts)
    for name, after in zip(names, [*names[1:], None], strict=False):
        while following <= name.start:
            following = next(starts)
        end = min(name.end, following)
        if after and name.start < after.start < end:
            end = after.start
        yield Span(name.start, name.start + len(re.sub(r"(?:[\s,(]|\band\b)+$", "", text[name.start : end]))), True


def _continues(case: _Case, text: str, citation: Span) -> bool:
    """Whether this citation is the case's own, or a parallel one: that is, close by and in another series."""
    end = case.places[0].end
    if not case.citations:
        return bool(_BEFORE_CITATION.fullmatch(text, end, citation.start))
    series = _SERIES.sub("", citation_key(citation.wording(text)))
    is_new_series = all(_SERIES.sub("", key) != series for key in case.citations)
    is_swiss = re.fullmatch("I[AB]|[IV]+|[A-Z]", series) and "/" not in text[citation.start : citation.end][-4:]
    return is_new_series and not is_swiss and bool(_BETWEEN_PARALLELS.fullmatch(text, end, citation.start))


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
            case.citations = case.citations | {k: v for k, v in reference.citations.items() if k not in case.citations}
            case.name, case.defined = case.name or reference.name, case.defined or reference.defined
        by_citation |= dict.fromkeys(reference.citations, case)
        if name and len(by_name) < 2000:  # which bounds the search above
            by_name.setdefault(name, case)
    return cases


def _is_same_name(one: str, other: str) -> bool:
    return min(one.count(" "), other.count(" ")) > 0 and (f" {one} " in f" {other} " or f" {other} " in f" {one} ")


def _is_own(case: _Case, document: Document) -> bool:
    own = {citation_key(given) for given in (document.citation, document.identifier, document.id) if given}
    if own & case.citations.keys():
        return True
    start, text = min(case.places).start, document.text
    line = text[text.rfind("\n", 0, start) + 1 : start]
    if start < _COVER and re.fullmatch(
        r"(?i)\W*(?:in )?(?:joined )?(?:cases?|(?:neutral )?citation\b.{0,12})?\W*", line
    ):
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
