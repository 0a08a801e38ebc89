"""`lexrubric read`."""

from collections.abc import Iterable

import click

from lexrubric.cli.batches import takes_documents, writes_results
from lexrubric.document import Document, Failure


@click.command()
@writes_results
@takes_documents()
@click.option("--lang", metavar="XX", help="The language in which celex:NUMBER is fetched.  [default: en]")
def read(documents: Iterable[Document | Failure], jobs: int | None, lang: str | None) -> Iterable[Document | Failure]:
    """Show the title and text that the other commands work on."""
    return documents
