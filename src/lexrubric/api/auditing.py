"""Auditing the concepts of an existing catalogue."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from lexrubric.api.batches import Cluster, run_task
from lexrubric.api.loading import ModelSource
from lexrubric.api.reading import Inputs, as_document, read_all
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus
from lexrubric.batch.options import options_from, several
from lexrubric.batch.run import Task, run_one
from lexrubric.document import Audit, Document, Failure, Result


@dataclass(frozen=True, kw_only=True)
class AuditOptions:
    """The keywords of `audit`."""

    model: ModelSource = None
    thesaurus: ThesaurusSource = None
    lang: str | None = None  # of the text, in place of the detected one
    label_lang: str | None = None  # of the concepts' names
    threshold: float | None = None  # the score from which a concept is reported as missing
    include: Collection[str] = ()  # what may be reported as missing, as for `suggest`
    exclude: Collection[str] = ()

    def __post_init__(self) -> None:
        for name in ("include", "exclude"):
            object.__setattr__(self, name, tuple(sorted(several(getattr(self, name)))))


def audit(document: Document, **options: Any) -> Audit:
    """What looks wrong in a document's `labels`: concepts that are probably missing, doubtful or retired.

    `threshold` is the score from which a concept counts as missing. The other options are those of `suggest`.
    """
    found = run_one(audit_task(options_from(AuditOptions, options)), as_document(document)).audit
    assert found is not None
    return found


def audit_all(
    inputs: Inputs, *, in_order: bool = False, jobs: int | None = None, cluster: Cluster = None, **options: Any
) -> Iterator[Result | Failure]:
    """`audit` for every document of a catalogue, worst first.

    The catalogue is held in memory, and each document is judged beside the others. With `in_order` each is judged
    alone, and the results stream in the catalogue's order and can be resumed.
    """
    from lexrubric.concepts.audit.catalogue import worst_first

    chosen = options_from(AuditOptions, options)
    if in_order:
        return run_task(audit_task, chosen, inputs, jobs=jobs, cluster=cluster)
    thesaurus = model_and_thesaurus(chosen.model, chosen.thesaurus)[1]
    items = list(read_all(inputs, jobs=jobs))
    task = partial(audit_task, catalogue=[item.labels for item in items if isinstance(item, Document)])
    return worst_first(run_task(task, chosen, items, jobs=jobs, cluster=cluster), thesaurus)


def audit_task(options: AuditOptions, catalogue: Iterable[Sequence[str]] = ()) -> Task:
    """The work of `audit` as a task for a batch."""
    from lexrubric.concepts.audit.task import MISSING_FROM, audit_task_of
    from lexrubric.concepts.selection import Choice
    from lexrubric.text.language import checked_language

    choice = Choice(
        threshold=MISSING_FROM if options.threshold is None else options.threshold,
        include=options.include,
        exclude=options.exclude,
        label_lang=checked_language(options.label_lang),
    )
    scorer, thesaurus = model_and_thesaurus(options.model, options.thesaurus)
    return audit_task_of(scorer, thesaurus, choice, options.lang, catalogue)
