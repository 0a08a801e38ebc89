"""The options that several commands have."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lexrubric.api.reading import read_list

Command = Callable[..., Any]

jobs_option = click.option("--jobs", type=click.IntRange(min=1), help="Cores to use.  [default: all]")
lang_option = click.option("--lang", metavar="XX", help="The language of the inputs.  [default: detected]")
model_option = click.option("--model", type=click.Path(path_type=Path), help="A model folder.  [default: shipped]")
model_output_option = click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The model folder."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="For sampling.  [default: 0]"
)
thesaurus_option = click.option(
    "--thesaurus", metavar="FILE", help="A vocabulary's file or installed name.  [default: the model's, or EuroVoc]"
)


def takes_selection(command: Command) -> Command:
    """Add the options that keep concepts in or out. The command gets `include` and `exclude`."""
    named = "a concept, microthesaurus or domain, by id or name. Repeatable."

    @click.option("--include", multiple=True, metavar="NAME", help=f"Suggest only from {named}")
    @click.option("--exclude", multiple=True, metavar="NAME", help=f"Leave out {named}")
    @click.option("--exclude-file", type=click.Path(path_type=Path), metavar="FILE", help="The same, one a line.")
    @functools.wraps(command)
    def selecting(exclude: tuple[str, ...], exclude_file: Path | None, **options: Any) -> Any:
        return command(exclude=(*exclude, *listed_in(exclude_file)), **options)

    return selecting


def listed_in(file: Path | None) -> list[str]:
    """The lines of a file, if one is given, that are not blank."""
    return [line.strip() for line in read_list(file).splitlines() if line.strip()] if file else []
