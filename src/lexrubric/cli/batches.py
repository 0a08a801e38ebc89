"""What the commands that take documents have in common: their inputs, their output and their exit status."""

import functools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api.reading import read_all
from lexrubric.document import Failure, Result
from lexrubric.messages import log, track
from lexrubric.writers import FORMATS, write

Command = Callable[..., Any]

jobs_option = click.option("--jobs", type=click.IntRange(min=1), help="Cores to use.  [default: all]")
model_option = click.option("--model", type=click.Path(path_type=Path), help="A model folder.  [default: shipped]")


def takes_documents(metavar: str = "INPUT...") -> Callable[[Command], Command]:
    """Add the inputs and `--jobs`. The command gets `documents`, a lazy stream of Document or Failure, and `jobs`."""

    def decorate(command: Command) -> Command:
        @click.argument("inputs", nargs=-1, required=True, metavar=metavar)
        @jobs_option
        @functools.wraps(command)
        def reading(inputs: tuple[str, ...], jobs: int | None, **options: Any) -> Any:
            return command(documents=read_all(inputs, jobs=jobs), jobs=jobs, **options)

        return reading

    return decorate


def writes_results(command: Command) -> Command:
    """Add `--format` and `--output`, and write the stream of Result or Failure that the command returns."""

    @click.option("--format", type=click.Choice(FORMATS))
    @click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path))
    @functools.wraps(command)
    def writing(format: str | None, output: Path | None, **options: Any) -> None:
        failures: list[Failure] = []
        write(_reported(command(**options), failures), output, format=format)
        if failures:
            raise SystemExit(1)

    return writing


def _reported(results: Iterable[Result | Failure], failures: list[Failure]) -> Iterator[Result | Failure]:
    for result in track(results, "Documents"):
        if isinstance(result, Failure):
            failures.append(result)
            log.error(result)
        yield result
