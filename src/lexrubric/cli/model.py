"""`lexrubric model`."""

import json
from pathlib import Path

import click

from lexrubric.api.loading import describe_model, is_shipped, load_model, model_for


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), required=False, metavar="[DIR]")
def model(folder: Path | None) -> None:
    """Show when, on what and how a model was trained. With no DIR, the shipped ones."""
    if folder is None or is_shipped(folder):
        shown: object = [describe_model(model_for(task, None)) for task in ("concepts", "catchphrases")]
    else:
        shown = describe_model(load_model(folder))
    click.echo(json.dumps(shown, indent=2))
