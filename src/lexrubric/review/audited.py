"""Putting an audit's findings before a reviewer."""

import math
from dataclasses import replace

from lexrubric.document import Document, Result, Suggestion
from lexrubric.review.intake import concept_item, named
from lexrubric.review.records import Arrival, Choice, Finding
from lexrubric.thesaurus import Thesaurus

CATALOGUE = "catalogue"  # the reviewer in whose name the concepts that are not in question are accepted


def with_findings(arrival: Arrival, result: Result, thesaurus: Thesaurus) -> tuple[Arrival, list[Choice]]:
    """The arrival with the findings as its open questions, and the choices that accept the other labels."""
    audit = result.audit
    assert audit is not None
    sorts: dict[Finding, tuple[Suggestion, ...]] = {
        "replacement": tuple(new for old in audit.retired for new in old.replaced_by),
        "doubtful": audit.doubtful,
        "missing": audit.missing,
    }
    findings = {
        concept.id: replace(concept_item(concept, result), label=thesaurus.label(concept.id), finding=finding)
        for finding, concepts in sorts.items()
        for concept in concepts
        if concept.id in thesaurus.concepts
    }
    others = [item for item in arrival.suggestions if item.kind != "concept" or item.id not in findings]
    questioned = findings.keys() | {old.id for old in audit.retired}
    labels = dict.fromkeys(map(thesaurus.identify, result.document.labels))
    kept = [Choice("concept", id, "accepted") for id in labels if id and id not in questioned]
    # The cut-off hides the other suggestions, and the certainty is the chance that nothing needs correcting.
    document = named(_noting_drops(result, thesaurus))
    return Arrival(document, [*findings.values(), *others], 1.0, math.exp(-audit.concern)), kept


def _noting_drops(result: Result, thesaurus: Thesaurus) -> Document:
    """Retired and unknown concepts cannot be accepted, so only a note shows that the catalogue had them."""
    document, audit = result.document, result.audit
    assert audit is not None
    dropped = [f"{old.label} ({old.id})".strip() for old in audit.retired]
    dropped += [concept.id for concept in audit.doubtful if concept.id not in thesaurus.concepts]
    note = f"the catalogue also has these, which {thesaurus.name} does not use: {'; '.join(dropped)}."
    return replace(document, notes=(*document.notes, note)) if dropped else document
