"""`lexrubric headnote`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api.headnotes import headnote_all
from lexrubric.cli.batches import takes_documents, writes_results
from lexrubric.cli.options import lang_option, listed_in, model_option
from lexrubric.document import Document, Failure, Result


@click.command()
@writes_results
@takes_documents()
@model_option
@click.option("--limit", type=click.IntRange(min=1), help="At most this many catchphrases.  [default: 10]")
@click.option("--stop", multiple=True, metavar="PHRASE", help="Leave out catchphrases that hold this. Repeatable.")
@click.option("--stop-file", type=click.Path(path_type=Path), metavar="FILE", help="Stop phrases, one a line.")
@lang_option
def headnote(
    documents: Iterable[Document | Failure], stop: tuple[str, ...], stop_file: Path | None, **options: Any
) -> Iterator[Result | Failure]:
    """Give each judgment's area of law, catchphrases, authorities, issue and outcome."""
    return headnote_all(documents, stop_phrases=(*stop, *listed_in(stop_file)), **options)
