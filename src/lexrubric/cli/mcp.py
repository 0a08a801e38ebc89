"""`lexrubric mcp`."""

from pathlib import Path
from typing import Any

import click

from lexrubric.cli.options import model_option, takes_selection, thesaurus_option
from lexrubric.errors import needs_extra

_folder = click.Path(path_type=Path)


@click.command()
@click.option(
    "--files",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A folder whose documents the assistant may have read.  [default: none]",
)
@click.option("--in", "index", type=_folder, metavar="INDEX", help="An index that the assistant may search and read.")
@model_option
@click.option("--catchphrase-model", type=_folder, metavar="DIR", help="A model folder.  [default: shipped]")
@thesaurus_option
@takes_selection
def mcp(files: Path | None, **sources: Any) -> None:
    """Serve an assistant by the Model Context Protocol, on standard input and output."""
    from lexrubric.api.serving import Indexer

    with needs_extra("mcp"):
        from lexrubric.assistant import make_server

    make_server(Indexer(**sources), files).run("stdio")
