"""`lexrubric read`."""

from collections.abc import Iterable, Iterator

import click

from lexrubric.cli.batches import takes_documents, writes_results
from lexrubric.document import Document, Failure, Result


@click.command()
@writes_results
@takes_documents()
def read(documents: Iterable[Document | Failure], jobs: int | None) -> Iterator[Result | Failure]:
    """Show the title and text that the other commands work on."""
    return (Result(item) if isinstance(item, Document) else item for item in documents)
