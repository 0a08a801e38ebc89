"""`lexrubric serve`."""

from pathlib import Path
from typing import Any

import click

from lexrubric.cli.options import model_option, takes_selection, thesaurus_option
from lexrubric.errors import needs_extra

_folder = click.Path(path_type=Path)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback requires a token.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8000, or a free one]")
@click.option("--data", type=_folder, metavar="DIR", help="Where decisions are kept.  [default: your data folder]")
@click.option("--token", envvar="LEXRUBRIC_TOKEN", help="What every client must send. Also read from LEXRUBRIC_TOKEN.")
@model_option
@click.option("--catchphrase-model", type=_folder, metavar="DIR", help="A model folder.  [default: shipped]")
@thesaurus_option
@takes_selection
@click.option("--in", "index", type=_folder, metavar="INDEX", help="An index in which to find similar cases.")
@click.option("--allow-learn", is_flag=True, help="Keep what Annif's clients send to `learn`, as finished documents.")
def serve(host: str, port: int | None, data: Path | None, token: str | None, allow_learn: bool, **sources: Any) -> None:
    """Open the review page, with a JSON API, Annif's API and reconciliation for OpenRefine."""
    with needs_extra("service"):
        from lexrubric.service.server import run

    run(sources, host=host, port=port, data=data, token=token, allow_learn=allow_learn, announce=click.echo)
