"""`lexrubric index`, `similar` and `show`."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api import precedents as api
from lexrubric.api.reading import read
from lexrubric.cli.batches import takes_documents, writes_results
from lexrubric.cli.options import lang_option
from lexrubric.document import Document, Failure, Result
from lexrubric.messages import log

folder = click.Path(path_type=Path)
index_option = click.option(
    "--in", "index", required=True, type=folder, metavar="INDEX", help="The folder that `index` wrote."
)
catchphrase_model_option = click.option("--catchphrase-model", type=folder, metavar="DIR", help="[default: shipped]")


@click.command()
@takes_documents("CORPUS...")
@click.option("-o", "--output", required=True, type=folder, metavar="INDEX", help="The index's folder, new or not.")
@click.option("--replace", is_flag=True, help="Let a document replace one with its id from another file.")
@click.option("--remove", is_flag=True, help="The arguments are ids: erase those documents from the index.")
@click.option("--text-only", is_flag=True, help="Find no catchphrases or concepts. Faster, with the same ranking.")
@catchphrase_model_option
@click.option("--concept-model", type=folder, metavar="DIR", help="[default: shipped]")
def index(documents: Iterable[Document | Failure], output: Path, remove: bool, **options: Any) -> None:
    """Build or update an index of judgments, for `similar` to search."""
    if remove:
        log.info(f"Removed {api.remove_from_index(click.get_current_context().params['inputs'], output):,}.")
        return
    done = api.index(documents, output, **options)
    failed = f", {len(done.failures):,} failed" if done.failures else ""
    log.info(
        f"{done.added:,} added, {done.updated:,} updated, {done.unchanged:,} unchanged{failed}. "
        f"The index holds {done.documents:,}."
    )
    if done.failures:
        raise SystemExit(1)


@click.command()
@writes_results
@takes_documents()
@index_option
@click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="The best N.  [default: up to 10 that stand out]"
)
@lang_option
@click.option("--catchphrase", "catchphrases", multiple=True, metavar="PHRASE", help="Only cases with it. Repeatable.")
@click.option("--concept", "concepts", multiple=True, metavar="ID|TERM", help="Only cases with it. Repeatable.")
@click.option("--area", "areas", multiple=True, metavar="AREA", help="Only cases in this area of law. Repeatable.")
@click.option(
    "--court", "courts", multiple=True, metavar="NAME", help="Only cases of this court, or of any of several."
)
@click.option("--year", "--years", "years", metavar="YEARS", help="Only cases of these years: 1995, or 1990-1999.")
@catchphrase_model_option
def similar(documents: Iterable[Document | Failure], **options: Any) -> Iterator[Result | Failure]:
    """Find the indexed cases that bear on a judgment, a draft or a few sentences of facts."""
    return api.similar_all(documents, **options)


@click.command()
@writes_results
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@index_option
@click.option("--query", metavar="TEXT|FILE", help="Open the case at the passage that answers this.")
@click.option("--lang", metavar="XX", help="Which version, of a case that is indexed in several languages.")
def show(ids: tuple[str, ...], query: str | None, **options: Any) -> Iterator[Result | Failure]:
    """Read an indexed case, with what it cites and what cites it.

    ID is the id of a match, or a case's name or citation.
    """
    return api.show_all(ids, query=read(query) if query and os.path.isfile(query) else query, **options)  # noqa: PTH113
