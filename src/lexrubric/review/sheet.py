"""A document's suggestions and decisions as the reviewer sees them."""

from dataclasses import dataclass, replace

from lexrubric.document import Evidence
from lexrubric.review.records import Case, Decision, Finding, Item, Kind, Listing, Verdict
from lexrubric.thesaurus import Thesaurus


@dataclass(frozen=True)
class Row:
    """A suggestion or an addition."""

    kind: Kind
    id: str
    label: str
    domain: str
    score: float | None
    evidence: tuple[Evidence, ...]
    verdict: Verdict | None
    reviewer: str | None  # who last decided on it
    revision: int  # at which they did
    client: str
    model: str
    thesaurus: str
    finding: Finding | None


@dataclass(frozen=True)
class Sheet:
    listing: Listing
    rows: list[Row]  # by domain, and within one best first


def make_sheet(case: Case, thesaurus: Thesaurus, lang: str | None) -> Sheet:
    decided = (decision.item for decision in case.decisions.values())
    items, latest = {item.identity: item for item in (*case.suggestions, *decided)}, case.latest
    rows = [_row(item, latest.get(name), thesaurus, lang) for name, item in items.items()]
    if case.listing.unreviewed:
        accepted = {item.identity for item in case.accepted("concept")}
        rows = [replace(row, verdict="accepted") if (row.kind, row.id) in accepted else row for row in rows]
    places = {domain: place for place, domain in enumerate(dict.fromkeys(row.domain for row in rows if row.domain))}
    return Sheet(case.listing, sorted(rows, key=lambda row: places.get(row.domain, len(places))))


def shown_label(item: Item, thesaurus: Thesaurus, lang: str | None) -> str:
    """The name under which it was decided on, unless another language is asked for."""
    if item.kind == "catchphrase" or (item.label and lang in (None, thesaurus.main_language)):
        return item.label
    return thesaurus.label(item.id, lang) or item.label


def _row(item: Item, decision: Decision | None, thesaurus: Thesaurus, lang: str | None) -> Row:
    domains = thesaurus.at_level(item.id, "domain") if item.kind == "concept" else ()
    return Row(
        item.kind,
        item.id,
        shown_label(item, thesaurus, lang) or item.id,
        thesaurus.label(domains[0], lang, "domain") if domains else "",
        item.score,
        item.evidence,
        decision.verdict if decision else None,
        decision.reviewer if decision else None,
        decision.revision if decision else 0,
        decision.client if decision else "",
        item.model,
        item.thesaurus,
        item.finding,
    )
