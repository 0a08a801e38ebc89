"""What a change may do to a document that others have changed since its reviewer saw it."""

from collections.abc import Sequence

from lexrubric.review.records import Case, ConflictError, Item, Verdict

Verdicts = Sequence[tuple[Item, Verdict | None]]


def merged(case: Case, verdicts: Verdicts, seen: int, client: str) -> Verdicts:
    """The verdicts that are left to save. One that would overrule a decision made after revision `seen` is refused."""
    unseen = {
        name: decision
        for name, decision in case.latest.items()
        if decision.revision > seen and not (client and decision.client == client)
    }
    for item, verdict in verdicts:
        if (other := unseen.get(item.identity)) and other.verdict != verdict:
            raise ConflictError(
                f"{other.reviewer} {other.verdict or 'withdrew the decision on'} “{item.label or item.id}” after you "
                "opened this document, so your change was not saved. Look at it as it stands now, and decide again.",
                code="conflict",
            )
    return [(item, verdict) for item, verdict in verdicts if item.identity not in unseen]
