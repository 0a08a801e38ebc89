"""What a result holds, as one kind of list whatever the command, for the formats that treat all commands alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexrubric.document import Audit, Document, Evidence, Headnote, Links, Match, Result, Suggestion
from lexrubric.writers.formats import Kind
from lexrubric.writers.passages import in_context

_AROUND = 45  # characters on each side
_MOST_PLACES = 2
_NOTHING_FOUND = {
    "concepts": "no concept scored high enough",
    "catchphrases": "no catchphrase was found",
    "matches": "nothing in the index stands out",
    "case": "it cites no case, and no indexed case cites it",
    "headnote": "nothing was found for a headnote",
    "audit": "nothing looks wrong",
    "text": "the text is empty",
}
HEADINGS = {
    "area": "Areas of law",
    "catchphrase": "Catchphrases",
    "issue": "Issue",
    "outcome": "Held",
    "legislation": "Legislation",
    "case": "Cases cited",
    "cites": "Cites",
    "cited_by": "Cited by",
    "passage": "Passage",
    "missing": "Missing",
    "doubtful": "Doubtful",
    "retired": "Retired",
}
"""For each sort of finding that a headnote, an audit or a shown case has."""


class Finding(NamedTuple):
    sort: str  # "concept", "catchphrase", "match"; of an audit, "missing"...; of a headnote, "area", "issue"...
    name: str
    id: str = ""
    score: float | None = None
    evidence: Sequence[Evidence] = ()
    detail: str = ""
    uri: str = ""
    its_passage: Evidence | None = None  # of a match: in the other case


def findings(result: Result) -> Iterator[Finding]:
    if result.audit:
        yield from _of_audit(result.audit)
        return
    yield from (_of_concept("concept", concept) for concept in result.concepts or ())
    headnote = result.headnote
    for area in headnote.areas if headnote else ():
        yield Finding("area", area.label, area.id, area.score, area.evidence)
    for phrase in headnote.catchphrases if headnote else result.catchphrases or ():
        # A reviewer's own phrase has no evidence either, but it does not come from the model.
        origin = "" if phrase.quoted or result.reviewed else "not in the text"
        yield Finding("catchphrase", phrase.phrase, "", phrase.score, phrase.evidence, origin)
    for match in result.matches or ():
        yield _of_match(match)
    if result.links:
        yield from _of_links(result.links)
    if headnote:
        yield from _below_catchwords(headnote)


def quotations(finding: Finding, document: Document) -> Sequence[Evidence]:
    """Its first evidence, to be read apart from the text. A phrase or a name says nothing without the words around."""
    if finding.sort not in ("catchphrase", "legislation", "case", "cites"):
        return finding.evidence
    return [in_context(place, document, _AROUND) for place in finding.evidence[:_MOST_PLACES]]


def nothing_found(result: Result, kind: Kind) -> tuple[str, str]:
    """The code and the wording of the reason why a result is empty."""
    if result.reviewed:
        return "none-accepted", f"the reviewers accepted no {kind.removesuffix('s')}"
    return "nothing-found", _NOTHING_FOUND[kind]


def facts(result: Result) -> list[str]:
    """What is known of a document besides its id and title, to stand under its heading."""
    document = result.document
    known = [document.lang, document.court, document.date, document.citation, document.identifier]
    if result.certainty is not None:
        known.append(f"certainty {result.certainty:.2f}")
    return [fact for fact in dict.fromkeys(known) if fact and fact != document.id]


def catchwords(headnote: Headnote) -> str:
    """The line that opens a headnote in a law report."""
    names = [area.label for area in headnote.areas[:1]] + [phrase.phrase for phrase in headnote.catchphrases]
    return " — ".join({name.casefold(): name[:1].upper() + name[1:] for name in names}.values())


def _of_concept(sort: str, concept: Suggestion) -> Finding:
    return Finding(sort, concept.label, concept.id, concept.score, concept.evidence, uri=concept.uri)


def _of_match(match: Match) -> Finding:
    cited = f"cited by {match.cited_by}" if match.cited_by else ""
    known = (match.citation, match.court, match.date, "decided later" * match.later, cited, "; ".join(match.shared))
    passages = [match.query_passage] if match.query_passage else []
    return Finding("match", match.title, match.id, match.score, passages, _dotted(known), its_passage=match.passage)


def _of_links(links: Links) -> Iterator[Finding]:
    if links.passage:
        yield Finding("passage", " ".join(links.passage.text.split()), evidence=[links.passage])
    for sort, cases in (("cites", links.cites), ("cited_by", links.cited_by)):
        for case in cases:
            citations = "; ".join(case.citations)
            known = (citations if case.name else "", case.date, "" if case.id else "not in the index")
            yield Finding(sort, case.name or citations, case.id or "", None, case.evidence, _dotted(known))


def _dotted(parts: Iterable[str | None]) -> str:
    return " · ".join(filter(None, parts))


def _of_audit(audit: Audit) -> Iterator[Finding]:
    yield from (_of_concept("missing", concept) for concept in audit.missing)
    yield from (_of_concept("doubtful", concept) for concept in audit.doubtful)
    for old in audit.retired:
        replacements = "; ".join(f"{new.id} {new.label}".strip() for new in old.replaced_by)
        yield Finding("retired", old.label, old.id, detail=replacements, uri=old.uri)


def _below_catchwords(headnote: Headnote) -> Iterator[Finding]:
    for sort, passage in (("issue", headnote.issue), ("outcome", headnote.outcome)):
        if passage:
            yield Finding(sort, " ".join(passage.text.split()), evidence=[passage])
    for act in headnote.legislation:
        yield Finding("legislation", act.name, evidence=act.evidence, detail=_as_cited(act.provisions))
    for case in headnote.cases:
        citations = "; ".join(case.citations)
        yield Finding("case", case.name or citations, evidence=case.evidence, detail=citations if case.name else "")


def _as_cited(provisions: Sequence[str]) -> str:
    """In the act's own order, and without a section that stands there with a subsection too."""
    kept = [
        one
        for one in provisions
        if not any(other.startswith((f"{one}(", f"{one} ", f"{one},")) for other in provisions)
    ]
    return ", ".join(sorted(kept, key=lambda one: re.sub(r"\d+", lambda digits: digits[0].zfill(5), one)))
