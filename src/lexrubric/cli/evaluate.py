"""`lexrubric evaluate`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from lexrubric.api import evaluating
from lexrubric.batch.notices import report_failures
from lexrubric.cli.batches import takes_documents
from lexrubric.cli.options import lang_option, model_option, thesaurus_option
from lexrubric.document import Document, Failure
from lexrubric.messages import log


@click.command()
@takes_documents("CORPUS...")
@model_option
@click.option("--in", "index", type=click.Path(path_type=Path), metavar="INDEX", help="Score `similar` on this index.")
@thesaurus_option
@lang_option
@click.option("--format", type=click.Choice(["table", "json", "jsonl"]), default="table", show_default=True)
def evaluate(documents: Iterable[Document | Failure], format: str, **options: Any) -> None:
    """Score a model against a corpus's own labels or catchphrases, or an index against its citations."""
    from lexrubric.writers.scores import report_json, report_text

    report = evaluating.evaluate(documents, **options)
    report_failures(report.failures)
    if seen := report.seen_in_training:
        log.warning(
            f"The model was trained on {len(seen)} of these {report.documents} documents, such as {seen[0]!r}. "
            "They make its scores look better than they are."
        )
    sys.stdout.buffer.write(report_text(report).encode() if format == "table" else report_json(report))
    if report.failures:
        raise SystemExit(1)
