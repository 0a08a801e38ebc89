"""`lexrubric audit`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import click

from lexrubric.api.auditing import audit_all
from lexrubric.cli.batches import takes_documents, writes_results
from lexrubric.cli.options import lang_option, model_option, takes_selection, thesaurus_option
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import UsageError
from lexrubric.messages import log

_QUEUED_AT_ONCE = 32


@click.command()
@writes_results
@takes_documents("CORPUS...")
@model_option
@thesaurus_option
@lang_option
@click.option("--label-lang", metavar="XX", help="The language of the concepts' names.  [default: en]")
@click.option("--threshold", type=click.FloatRange(0, 1), metavar="P", help="Missing from this score.  [default: 0.6]")
@takes_selection
@click.option("--in-order", is_flag=True, help="Judge each document alone and in order, which can be resumed.")
@click.option("--queue", "batch", metavar="BATCH", help="Also put the documents with findings in this review batch.")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The review's folder, as for `serve`.")
def audit(
    documents: Iterable[Document | Failure], batch: str | None, data: Path | None, **options: Any
) -> Iterator[Result | Failure]:
    """Find what looks wrong in existing indexing, worst first.

    Each document's labels are checked for concepts that are probably missing, doubtful, or retired.
    """
    if batch is None and data:
        raise UsageError("--data says where to queue documents. Give --queue BATCH as well.", code="bad-option")
    if click.get_current_context().params["resume"] and not options["in_order"]:
        raise UsageError("An audit that is sorted cannot be resumed.", "Give --in-order as well.", code="bad-option")
    outcomes = audit_all(documents, **options)
    return outcomes if batch is None else _queued(outcomes, batch.strip() or "Audit", data, options)


def _queued(
    outcomes: Iterator[Result | Failure], batch: str, data: Path | None, options: dict[str, Any]
) -> Iterator[Result | Failure]:
    from lexrubric.api.reviewing import Review, default_folder
    from lexrubric.api.serving import Indexer

    indexer = Indexer(**{name: options[name] for name in ("model", "thesaurus", "include", "exclude")})
    review, count = Review(data or default_folder(), indexer), 0
    with closing(review.store):
        while some := list(islice(outcomes, _QUEUED_AT_ONCE)):
            count += review.add_audited(some, batch)
            yield from some
    log.info(f"{count} documents with findings are in the batch {batch!r}. Review them with `lexrubric serve`.")
