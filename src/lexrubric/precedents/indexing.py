"""Adding, updating and removing documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexrubric.batch.notices import log_failure
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.precedents.admission import Admitted, Gate
from lexrubric.precedents.catalogue import Tag, scrub
from lexrubric.precedents.entries import add_all
from lexrubric.precedents.tags import Tagger
from lexrubric.precedents.upgrading import upgrade
from lexrubric.precedents.writer import Writer, locked
from lexrubric.readers.origin import storable


@dataclass(frozen=True, slots=True)
class Indexed:
    """What one run of `index` did."""

    added: int
    updated: int
    unchanged: int
    documents: int  # in the index now
    failures: tuple[Failure, ...]


def add_documents(
    folder: Path, items: Iterable[Document | Failure], tagger: Tagger, *, replace: bool, jobs: int | None
) -> Indexed:
    with locked(folder, create=True):
        upgrade(folder, tagger, jobs)
        writer = Writer(folder)
        gate = Gate(writer, tagger.name, replace, log_failure)

        def tagging(_: Sequence[Admitted], documents: Sequence[Document]) -> list[tuple[str, list[Tag]]]:
            return [(tagger.name, tags) for tags in tagger(writer.analyzer, documents)]

        add_all(writer, gate.admitted(items), tagging, jobs)
        if gate.doubles:
            writer.commit([], [], gate.doubles)
        added, updated, unchanged = (gate.counts[outcome] for outcome in ("added", "updated", "unchanged"))
        if updated:
            scrub(folder)
    held = sum(map(len, writer.held.values())) + added - len(gate.doubles)
    return Indexed(added, updated, unchanged, held, tuple(gate.failures))


def remove_documents(folder: Path, ids: Iterable[str], tagger: Tagger) -> int:
    """An id stands for a document in all its languages."""
    with locked(folder, create=False):
        upgrade(folder, tagger, None)
        writer, wanted = Writer(folder), list(dict.fromkeys(map(storable, ids)))
        if unknown := [id for id in wanted if id not in writer.held]:
            others = f" and {len(unknown) - 1} more" if len(unknown) > 1 else ""
            message = f"{folder} has no document {unknown[0]!r}{others}. Nothing was removed: check the ids."
            raise UsageError(message, code="unknown-document")
        writer.commit([], [], [held.key for id in wanted for held in writer.held[id]])
        scrub(folder)
    return len(wanted)
